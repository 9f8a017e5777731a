import { beforeEach, expect, test, vi } from "vitest";
import type { Client } from "../client";
import { Area } from "../gen/shaddock/routes_pb";
import { ScriptedServer } from "../testing/scripted-server";
import { Inventory } from "./inventory";

const [ROOT, POTIONS, HERO, SWORD] = [1n, 2n, 3n, 2n ** 60n + 1n];
const POTION = 101;

let server: ScriptedServer;
let client: Client;

beforeEach(async () => {
  server = new ScriptedServer();
  client = await server.connect();
  return () => client.close();
});

function load(more = 0): Promise<Inventory> {
  const loading = Inventory.load(client);
  const sword = { itemId: SWORD, count: 1, slot: 2, worn: 2 ** 31 };
  const hero = { itemId: HERO, slot: 1, bags: [{ type: "equipment", capacity: 2, activeSet: 31, items: [sword] }] };
  const bags = [
    { type: "default", capacity: 4, items: [{ itemId: POTIONS, kindId: POTION, count: 5, slot: 3 }] },
    { type: "equipment", capacity: 4 },
    { type: "hero", capacity: 1, items: [hero] },
  ];
  server.take(Area.method.list).answer({ code: 200, itemId: ROOT, bags, more });
  return loading;
}

function pushPotions(itemId: bigint, count: number, slot: number): void {
  const changed = [{ holderId: ROOT, bag: "default", item: { itemId, kindId: POTION, count, slot } }];
  server.push({ case: "onItemChanges", value: { changed } });
}

test("the tree becomes a table, in which a hero's bag is its own", async () => {
  const inventory = await load();
  expect(inventory.bag("equipment")?.items).toEqual([]);
  expect(inventory.bag("equipment", HERO)).toMatchObject({ capacity: 2, items: [{ itemId: SWORD }] });
  expect(inventory.bag("pet")).toBeUndefined();
  expect(inventory.carriers()).toMatchObject([{ itemId: HERO, bags: [{ items: [] }] }]);
});

test("a change right behind the answer is applied, and one ahead of it is not", async () => {
  pushPotions(8n, 1, 2);
  const loading = load();
  pushPotions(9n, 2, 1);
  const inventory = await loading;
  expect(inventory.bag("default")?.items).toMatchObject([{ itemId: 9n }, { itemId: POTIONS }]);
  expect(inventory.countOf(POTION)).toBe(7);
});

test("it is not handed over until the items that did not fit have come", async () => {
  const loaded = vi.fn();
  const loading = load(2);
  void loading.then(loaded);
  pushPotions(8n, 1, 1);
  await new Promise(setImmediate);
  expect(loaded).not.toHaveBeenCalled();
  pushPotions(9n, 1, 2);
  expect((await loading).countOf(POTION)).toBe(7);
});

test("a connection lost in the middle of the list fails the load", async () => {
  const loading = load(1);
  server.close();
  await expect(loading).rejects.toMatchObject({ kind: "lost" });
});

test("listeners see a whole change at once", async () => {
  const inventory = await load();
  const seen: unknown[] = [];
  inventory.on("change", () => seen.push([inventory.get(HERO), inventory.bag("equipment")?.items.length]));
  const changed = [{ holderId: ROOT, bag: "equipment", item: { itemId: SWORD, slot: 1 } }];
  server.push({ case: "onItemChanges", value: { changed, removed: [HERO] } });
  expect(seen).toEqual([[undefined, 1]]);
});

test("a holder's change keeps its contents, and its active set decides what is worn", async () => {
  const inventory = await load();
  const worn = () => inventory.bag("equipment", HERO)?.items.map((item) => inventory.isWorn(item));
  expect(worn()).toEqual([true]);
  const changed = [
    { holderId: ROOT, bag: "hero", item: { itemId: HERO, slot: 1, bags: [{ type: "equipment", capacity: 2 }] } },
    { item: { itemId: ROOT, bags: [{ type: "default", capacity: 9 }] } },
  ];
  server.push({ case: "onItemChanges", value: { changed } });
  expect(worn()).toEqual([false]);
  expect(inventory.bag("default")).toMatchObject({ capacity: 9, items: [{ itemId: POTIONS }] });
});
