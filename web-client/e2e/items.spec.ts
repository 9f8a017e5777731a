import { expect } from "@playwright/test";
import { distance } from "../src/sdk";
import { placeIn, test } from "./support/visitor";

test("equipment changes stats, a potion heals, and loadouts switch", async ({ visit, server }) => {
  await server.changeContent({ "combat.toml": () => "hp_regeneration_percent = 0" });
  const ann = await visit();
  await ann.playAsGuest("Ann");
  await ann.page.keyboard.press("c");
  await ann.page.keyboard.press("b");
  await ann.bag.press("Gear");
  await expect(ann.stat("Attack")).toHaveText("22");

  await ann.bag.item("Wooden sword").hover();
  const tooltip = ann.page.getByRole("tooltip");
  await expect(tooltip).toContainText(/orchard prop.*\+\d Attack.*Needs level 1/);
  const attack = String(22 + parseInt(await tooltip.getByText("Attack").innerText()));
  await ann.bag.act("Wooden sword", "Equip");
  await expect(ann.stat("Attack")).toHaveText(attack);
  await expect(ann.character.getByRole("button", { name: "Weapon: Wooden sword" })).toBeVisible();

  // More room for health is not more health, which leaves the potion something to do.
  await ann.bag.item("Linen tunic").dblclick();
  await expect(ann.stat("Health")).not.toHaveText("180");
  const maxHp = await ann.stat("Health").innerText();
  await expect(ann.hero).toContainText(`180 / ${maxHp}`);
  await ann.bag.press("Items");
  await ann.bag.act("Small potion", "Use");
  await expect(ann.hero).toContainText(`${maxHp} / ${maxHp}`);
  await ann.bag.holds("1: Small potion ×4", "2: Pomelo ×2");

  await ann.press("Loadout 2");
  await expect(ann.stat("Attack")).toHaveText("22");
  await ann.bag.press("Gear");
  await ann.bag.act("Courier's shoes", "Equip");
  await expect(ann.stat("Speed")).not.toHaveText("240");
  await ann.press("Loadout 1");
  await expect(ann.stat("Speed")).toHaveText("240");
  await expect(ann.stat("Attack")).toHaveText(attack);

  await ann.character.getByRole("button", { name: "Armour: Linen tunic" }).click();
  await ann.character.getByRole("button", { name: "Take off" }).click();
  await ann.bag.holds("1: Wooden sword, worn", "2: Short bow", "3: Linen tunic", "4: Courier's shoes");
});

test("stacks are split, moved, swapped, merged and sorted, and stay so after a reload", async ({ visit }) => {
  const ann = await visit();
  const { bag, page } = ann;
  await ann.playAsGuest("Ann");
  await bag.open();
  await bag.act("Small potion", "Split", 2);
  await bag.holds("1: Small potion ×3", "2: Pomelo ×2", "3: Small potion ×2");
  await bag.slot(1).dragTo(bag.slot(2));
  await bag.holds("1: Pomelo ×2", "2: Small potion ×3", "3: Small potion ×2");
  await bag.slot(3).dragTo(bag.slot(2));
  await bag.holds("1: Pomelo ×2", "2: Small potion ×5");

  await bag.slot(1).focus();
  for (const key of ["Enter", "Tab", "Tab", "Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await bag.holds("2: Small potion ×5", "7: Pomelo ×2");
  await bag.act("Small potion", "Split", 1);
  await bag.act("Small potion ×4", "Move");
  await bag.slot(9).click();
  await bag.holds("1: Small potion", "7: Pomelo ×2", "9: Small potion ×4");
  await bag.act("Small potion ×4", "Merge");
  await bag.holds("1: Small potion ×5", "7: Pomelo ×2");
  await bag.press("Sort");
  await bag.holds("1: Pomelo ×2", "2: Small potion ×5");
  await bag.act("Pomelo", "Use");
  await expect(ann.coins).toHaveText("105");

  await page.reload();
  await bag.open();
  await bag.holds("1: Pomelo", "2: Small potion ×5", "3: Feverfew ×2");
  await expect(ann.coins).toHaveText("105");
});

test("one player drops potions, and another walks into reach and picks them up", async ({ visit, server }) => {
  const reach = 60;
  await server.changeContent({ "rules.toml": () => `pick_reach = ${reach}` });
  const [ann, bob] = [await visit(), await visit()];
  await ann.playAsGuest("Ann");
  await bob.playAsGuest("Bob");
  await ann.bag.open();
  await ann.bag.act("Small potion", "Drop", 2);
  await ann.bag.holds("1: Small potion ×3", "2: Pomelo ×2");

  await expect(bob.ground).toContainText("Small potion ×2");
  const [dropped, start] = [placeIn(await ann.standing().innerText()), placeIn(await bob.standing().innerText())];
  if (distance(dropped, start) <= reach) await bob.walk(0, -180);
  await bob.pressMap(placeIn(await bob.ground.locator("[data-walking]").innerText()));
  await expect(bob.notice).toHaveText("Picked up Small potion ×2.");
  await bob.bag.open();
  await bob.bag.holds("1: Small potion ×7", "2: Pomelo ×2");
  for (const { ground } of [ann, bob]) await expect(ground).toHaveCount(0);
});

test("a trade is unlocked by a changed offer and then made, and a second is cancelled", async ({ visit }) => {
  const name = "<b>Ann</b>";
  const [ann, bob] = [await visit(), await visit()];
  await ann.playAsGuest(name);
  await bob.playAsGuest("Bob");
  const { x, y } = placeIn(await ann.standing("Bob").innerText());
  await ann.pressMap({ x, y: y - 20 });
  await expect(bob.alert).toHaveText(`${name} wants to trade.`);
  await bob.press("Accept");
  await expect(bob.trade.getByRole("heading")).toHaveText(`Trade with ${name}`);

  await ann.bag.press("Gear");
  await ann.bag.act("Short bow", "Offer");
  await bob.bag.press("Purse");
  await bob.bag.act("Coin", "Offer", 40);
  await expect(ann.trade.getByRole("button", { name: "Coin ×40" })).toBeVisible();
  await bob.trade.getByRole("button", { name: "Short bow" }).hover();
  await expect(bob.page.getByRole("tooltip")).toContainText(/\+\d% Speed/);
  await ann.press("Lock");
  await expect(bob.trade.getByRole("group", { name: "You get" })).toContainText("Locked");

  await bob.bag.act("Coin", "Offer", 30);
  for (const { alert } of [ann, bob]) await expect(alert).toContainText("unlocked both sides");
  await expect(ann.trade.getByText("Not locked")).toHaveCount(2);
  await expect(ann.trade.getByRole("button", { name: "Confirm" })).toBeDisabled();
  for (const step of ["Lock", "Confirm"]) for (const side of [ann, bob]) await side.press(step);

  await expect(ann.notice).toHaveText("The trade with Bob is done.");
  await expect(ann.coins).toHaveText("130");
  await expect(bob.coins).toHaveText("70");
  await ann.bag.holds("1: Wooden sword", "3: Linen tunic", "4: Courier's shoes");
  await bob.bag.press("Gear");
  await expect(bob.bag.item("Short bow")).toHaveCount(2);

  await ann.press("Trade with Bob");
  await bob.press("Accept");
  await bob.press("Cancel trade");
  await expect(ann.notice).toContainText("Bob called it off");
  await expect(ann.trade).toHaveCount(0);
});

test("a hero is given equipment, a refusal is put in words, and a lost kind is kept", async ({ visit, server }) => {
  await server.changeContent({
    "items.toml": (text) => `${text}\n[[item]]\nid = 900\nname = "Squire"\nbag = "hero"\ntype = "hero"\n`,
    "carriers.toml": () => "[[carrier]]\nitem = 900\nbags = { equipment = 4, skill = 2 }\n",
    "roles.toml": (text) => text.replaceAll("{ item = 401 },", "{ item = 302 }, { item = 900 },"),
  });
  const ann = await visit();
  const { bag } = ann;
  await ann.playAsGuest("Ann");
  await bag.open("Gear");
  await bag.act("Iron sword", "Equip");
  await expect(ann.notice).toHaveText("That needs level 5.");

  await bag.act("Short bow", "Give to Squire");
  await bag.press("Heroes");
  await bag.act("Squire", "Open gear");
  await bag.act("Short bow", "Equip");
  await bag.holds("1: Short bow, worn");
  await bag.press("Take back");
  await bag.holds();

  await server.changeContent({});
  await ann.press("Reconnect");
  await bag.open("Heroes");
  await bag.holds("1: Unknown item");
  await bag.slot(1).click();
  await expect(bag.region).toContainText("no longer in the game");
  await expect(bag.region.getByRole("button", { name: "Drop" })).toHaveCount(0);
});

test("tables are sent once, and again only when the kept copy is damaged", async ({ visit }) => {
  const ann = await visit();
  const { page } = ann;
  const arrivals = { items: 0, roles: 0 };
  const unversioned: string[] = [];
  page.on("websocket", (socket) => {
    socket.on("framereceived", ({ payload }) => {
      if (payload.includes("Tastes of peel")) arrivals.items++;
      if (payload.includes("Keeps the orchard gates")) arrivals.roles++;
    });
  });
  page.on("request", (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.startsWith("/content/") && !searchParams.get("v")) unversioned.push(pathname);
  });
  await ann.playAsGuest("Ann");
  expect(arrivals).toEqual({ items: 1, roles: 1 });

  await page.evaluate(() => localStorage.setItem("shaddock.table.roles", "{"));
  await page.reload();
  await ann.bag.open();
  await ann.bag.holds("1: Small potion ×5", "2: Pomelo ×2");
  expect(arrivals).toEqual({ items: 1, roles: 2 });
  expect(unversioned).toEqual([]);
});
