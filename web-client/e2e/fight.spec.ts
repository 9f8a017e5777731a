import { expect } from "@playwright/test";
import { distance } from "../src/sdk";
import { arenaWith, BIRTH } from "./support/arena";
import { placeIn, test } from "./support/visitor";

const LAIR = { x: BIRTH.x + 160, y: BIRTH.y };
const ON_ITS_BODY = { x: LAIR.x, y: LAIR.y - 12 };

/** Content with one mob, which never leaves its lair, is worth a level and always drops ore. */
function withScarecrow({ maxHp = 50, attack = 0 }) {
  const role = `id = 900\nname = "Scarecrow"\nmax_hp = ${maxHp}\nattack = ${attack}\nwalk_speed = 1\nbasic_skill = 401`;
  const sprite = 'sprite = { image = "art/keeper.png", frame_width = 32, frame_height = 48 }';
  const tree = attack > 0 ? '{ sequence = [{ if = "has_target" }, { do = "attack" }] }' : "{ do = { wait = 1000 } }";
  return {
    "roles.toml": (text: string) => `${text}\n[[role]]\n${role}\n${sprite}\n`,
    "brains.toml": (text: string) => `${text}\n[[brain]]\nname = "rooted"\ntree = ${tree}\n`,
    "drops.toml": (text: string) => `${text}\n[[drops]]\nname = "ore"\nalways = [{ item = 202, count = 3 }]\n`,
    "mobs.toml": (text: string) => `${text}\n[[mob]]\nrole = 900\nbrain = "rooted"\nexperience = 130\ndrops = "ore"\n`,
    "maps/meadow.tmx": arenaWith({ type: "mobs", ...LAIR, properties: { mob: 900, cap: 1, refill_seconds: 600 } }),
  };
}

test("a mob is killed for a level, and its loot is kept for its killer", async ({ visit, server }) => {
  await server.changeContent({ ...withScarecrow({}), "rules.toml": () => "reserve_seconds = 50" });
  const [ann, bob] = [await visit(), await visit()];
  await ann.playAsGuest("Ann");
  await bob.playAsGuest("Bob");
  const dealt = await ann.recordFloaters("dealt");

  await ann.pressMap(ON_ITS_BODY);
  await expect(ann.target).toContainText(/Scarecrow.*Level 1/);
  await expect(ann.notice).toHaveText("You have reached level 2!");
  await expect(ann.hero).toContainText("Level 2 · 30 / 300 XP");
  await expect(ann.target).toHaveCount(0);
  await expect.poll(() => dealt.reduce((sum, damage) => sum + Number(damage), 0)).toBeGreaterThanOrEqual(50);
  expect(placeIn(await ann.standing().innerText()).x).toBeGreaterThan(BIRTH.x + 60);

  await expect(bob.ground).toHaveAttribute("data-reserved", "true");
  await bob.ground.click();
  await expect(bob.notice).toContainText("reserved");
  await expect(ann.ground).toHaveAttribute("data-reserved", "false");
  await ann.ground.click();
  await expect(ann.notice).toHaveText("Picked up Iron ore ×3.");
  await ann.bag.open();
  await ann.bag.holds("1: Small potion ×5", "2: Pomelo ×2", "3: Iron ore ×3");
});

test("skills are learnt, upgraded, cast, charged and released, and cool down", async ({ visit, server }) => {
  const content = withScarecrow({ maxHp: 5000 });
  await server.changeContent({
    ...content,
    // A skill point, in place of the basic skill that a role has anyway.
    "roles.toml": (text) => content["roles.toml"](text).replaceAll("{ item = 401 },", "{ item = 3 },"),
    "skills.toml": (text) =>
      text.replaceAll(/needs_level = [23]\n/g, "").replaceAll(/(charge_ms|cooldown_ms) = \d+/g, "$1 = 60000"),
    "combat.toml": (text) => text.replace(/mp_regeneration_percent = \d+/, "mp_regeneration_percent = 0"),
  });
  const ann = await visit();
  const { page } = ann;
  await ann.playAsGuest("Ann");
  await page.keyboard.press("k");
  for (const deed of ["Learn Nettle dart", "Upgrade Nettle dart", "Learn Aimed shot"]) await ann.press(deed);
  const skills = page.getByRole("region", { name: "Skills" });
  await expect(skills).toContainText(/0 skill points.*Nettle dart Level 2/);
  await expect(skills.getByRole("button", { name: "Learn Light feet" })).toBeDisabled();
  await page.keyboard.press("Escape");

  await page.keyboard.press("2");
  await expect(ann.skill("Nettle dart").locator(".cooldown")).toBeVisible();
  await expect(ann.hero.getByRole("progressbar", { name: "Mana" })).toHaveText("70 / 80");
  await page.keyboard.press("2");
  await expect(ann.notice).toHaveText("That skill is still cooling down.");

  const castBar = page.getByRole("progressbar", { name: "Casting Aimed shot" });
  await ann.skill("Aimed shot").click();
  await expect(castBar).toContainText("press again to release");
  await ann.walk(0, -40);
  await expect(ann.notice).toHaveText("Your skill was interrupted.");
  await expect(castBar).toHaveCount(0);

  await page.keyboard.press("3");
  await expect(castBar).toBeVisible();
  await page.keyboard.press("3");
  await expect(castBar).toHaveCount(0);
  await expect(ann.skill("Aimed shot").locator(".cooldown")).toBeVisible();
  await expect(ann.hero.getByRole("progressbar", { name: "Mana" })).toHaveText("55 / 80");
  await expect(ann.target.getByRole("progressbar", { name: "Health" })).not.toHaveText("5000 / 5000");
});

test("a hero falls, waits, and comes back at the birth point", async ({ visit, server }) => {
  await server.changeContent({
    ...withScarecrow({ maxHp: 5000, attack: 500 }),
    "combat.toml": () => "revive_seconds = 3\nhp_regeneration_percent = 0",
  });
  const ann = await visit();
  await ann.playAsGuest("Ann");
  await ann.page.keyboard.press("Tab");
  const death = ann.page.getByRole("region", { name: "Death" });
  await expect(death).toContainText(/You have fallen.*in [1-3]/);
  await expect(ann.hero.getByRole("progressbar", { name: "Health" })).toHaveText("0 / 180");

  await expect(death).toHaveCount(0);
  await expect(ann.hero.getByRole("progressbar", { name: "Health" })).toHaveText("90 / 180");
  await expect(ann.standing()).toHaveText(`${BIRTH.x}, ${BIRTH.y}`);
  await ann.walk(-60, 0);
});

test("the hero walks over to an NPC and hears it out", async ({ visit, server }) => {
  await server.changeContent({
    "npcs.toml": () => '[[npc]]\nrole = 601\nsays = ["Mind the <b>boars</b>."]',
    "maps/meadow.tmx": arenaWith({ type: "npc", ...LAIR, properties: { npc: 601 } }),
  });
  const ann = await visit();
  await ann.playAsGuest("Ann");
  await ann.pressMap(ON_ITS_BODY);
  const speech = ann.page.getByRole("region", { name: "Orchard keeper says" });
  await expect(speech).toContainText("Mind the <b>boars</b>.");
  await expect.poll(async () => distance(placeIn(await ann.standing().innerText()), LAIR)).toBeLessThanOrEqual(100);
  await ann.press("Goodbye");
  await expect(speech).toHaveCount(0);
});

test("where players may fight, a click on one attacks it", async ({ visit, server }) => {
  await server.changeContent({ "areas.toml": (text) => `${text}\npvp = true\n`, "maps/meadow.tmx": arenaWith() });
  const [ann, bob] = [await visit(), await visit()];
  await ann.playAsGuest("Ann");
  await bob.playAsGuest("Bob");
  await expect(ann.standing("Bob")).toBeVisible();
  await ann.pressMap({ x: BIRTH.x, y: BIRTH.y - 20 });
  await expect(bob.target).toContainText("Ann");
  await expect(bob.hero.getByRole("progressbar", { name: "Health" })).not.toHaveText("180 / 180");
});
