import { expect } from "@playwright/test";
import type { CollisionGrid, Position } from "../src/sdk";
import { test, type StockBag } from "./support/stock-player";

function clearStepFrom({ x, y }: Position, grid: CollisionGrid): Position {
  const steps = [-40, 40].flatMap((step) => [
    { x: x + step, y },
    { x, y: y + step },
  ]);
  const step = steps.find((to) => grid.isClearLine({ x, y }, to));
  if (!step) throw new Error(`walled in at ${x}, ${y}`);
  return step;
}

test("a stock client logs in and walks, and another sees it", async ({ stockPlayer }) => {
  const [ann, bob] = [stockPlayer(), stockPlayer()];
  const { curPlayer, grid } = await ann.join("Ann");
  const { entityId, x, y } = curPlayer;
  expect((await bob.join("Bob")).entities.player).toMatchObject([{ entityId, name: "Ann", x, y }]);

  const walks = bob.record("onMove");
  const to = clearStepFrom(curPlayer, grid);
  await ann.request("area.playerHandler.move", { path: [{ x, y }, to] });
  await expect.poll(() => walks).toMatchObject([{ entityId, path: [{ x, y }, to] }]);
  await expect.poll(() => ann.request("area.playerHandler.enterScene", {})).toMatchObject({ curPlayer: to });

  const ownWalks = ann.record("onMove");
  await ann.request("area.playerHandler.move", { to: { x, y } });
  for (const heard of [ownWalks, walks]) {
    await expect.poll(() => heard.at(-1)).toMatchObject({ entityId, path: [to, { x, y }] });
  }
});

test("a stock client lists its bags and drops potions, and another sees them land", async ({ stockPlayer }) => {
  const [ann, bob] = [stockPlayer(), stockPlayer()];
  const { entityId } = (await ann.join("Ann")).curPlayer;
  await bob.join("Bob");
  const { bags } = await ann.request<{ bags: StockBag[] }>("area.bagHandler.list", {});
  const potions = bags.find(({ type }) => type === "default")?.items[0];
  expect(potions).toMatchObject({ kindId: 101, count: 5, slot: 1 });

  const itemId = potions?.itemId;
  const [changes, removals, drops] = [
    ann.record("onItemChanges"),
    ann.record("onRemoveItem"),
    bob.record("onDropItems"),
  ];
  await ann.request("area.playerHandler.dropItem", { itemId, count: 2 });
  expect(changes).toMatchObject([{ changed: [{ bag: "default", item: { itemId, count: 3 } }] }]);
  expect(removals).toMatchObject([{ itemId, count: 2 }]);
  await expect.poll(() => drops).toMatchObject([{ from: entityId, dropItems: [{ kindId: 101, count: 2 }] }]);
});

test("a name with an emoji comes back intact, in an answer and in a push", async ({ stockPlayer }) => {
  const name = "柚子😀";
  const [ann, bob] = [stockPlayer(), stockPlayer()];
  await bob.join("Bob");
  const arrivals = bob.record("onAddEntities");
  expect((await ann.join(name)).curPlayer.name).toBe(name);
  await expect.poll(() => arrivals).toMatchObject([{ player: [{ name }] }]);
});

test("a second login gets the character, and the first gets onKick", async ({ stockPlayer }) => {
  const [first, second] = [stockPlayer(), stockPlayer()];
  const { token } = await first.join("Ann");
  const kicks = first.record("onKick");
  expect((await second.logIn(token)).player?.name).toBe("Ann");
  await expect.poll(() => kicks.length).toBe(1);
});

// This client writes ids above 127 with the high group first, and Pomelo itself loses requests 128 and 256.
test("300 requests get their 300 answers", async ({ stockPlayer }) => {
  const ann = stockPlayer();
  await ann.join("Ann");
  const requests = Array.from({ length: 300 }, (_, index) => ({ clientTime: index + 1 }));
  const answers = await Promise.all(requests.map((body) => ann.request("connector.timeSyncHandler.timeSync", body)));
  expect(answers).toMatchObject(requests);
});
