import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { Client } from "../client";
import { ServerClock } from "../clock";
import { Area, Connector } from "../gen/shaddock/routes_pb";
import { drawnGrid } from "../testing/grid";
import { ScriptedServer } from "../testing/scripted-server";
import { Scene } from "./scene";

const HERO = 1;
const OTHER = 2;
const SPEED = 100;
const grid = drawnGrid(100, "..........", ".#........", "..........");
const at = (x: number, y: number) => ({ x, y });

let server: ScriptedServer;
let client: Client;
let clock: ServerClock;
let scene: Scene;

// The server's clock equals the local one, and tick 0 is at 0.
beforeEach(async () => {
  vi.useFakeTimers();
  server = new ScriptedServer();
  client = await server.connect();
  const syncing = ServerClock.sync(client);
  for (let sample = 0; sample < 3; sample++) {
    server.take(Connector.method.timeSync).answer({ code: 200, clientTime: 0, serverTime: 0 });
    await vi.advanceTimersByTimeAsync(0);
  }
  clock = await syncing;
  scene = await enter();
});

afterEach(() => void vi.useRealTimers());

function enter(): Promise<Scene> {
  const entering = Scene.enter(client, clock);
  server.take(Area.method.enterScene).answer({
    code: 200,
    map: {},
    curPlayer: { entityId: HERO, ...at(50, 50), walkSpeed: SPEED },
    entities: { player: [{ entityId: OTHER, ...at(0, 0) }] },
  });
  return entering;
}

function pushWalk(entityId: number, tick: number, ...path: { x: number; y: number }[]): void {
  server.push({ case: "onMove", value: { entityId, tick, path, speed: SPEED } });
}

function poseOf(entityId: number, time: number) {
  return scene.view.entities.get(entityId)?.track.journeyAt(time).poseAt(time);
}

describe("the view", () => {
  test("a push right behind the snapshot applies to the new picture, and not to the old", async () => {
    const entering = enter();
    server.push({ case: "onRemoveEntities", value: { entities: [OTHER] } });
    expect((await entering).view.entities.size).toBe(0);
    expect(scene.view.entities.size).toBe(1);
  });

  test("an entity that arrives in mid-walk goes round its corners and stops", () => {
    const path = [at(0, 0), at(100, 0), at(100, 100)];
    server.push({ case: "onAddEntities", value: { mob: [{ entityId: 3, path, tick: 10, walkSpeed: SPEED }] } });
    expect(scene.view.entities.get(3)?.type).toBe("mob");
    expect([900, 1500, 2500, 9000].map((time) => poseOf(3, time))).toEqual([
      at(0, 0),
      { ...at(50, 0), heading: 0 },
      { ...at(100, 50), heading: Math.PI / 2 },
      at(100, 100),
    ]);
  });

  test("only additions and removals change what lies on the ground", () => {
    const stack = { entityId: 3, kindId: 101, count: 4 };
    server.push({ case: "onDropItems", value: { dropItems: [stack] } });
    expect(scene.view.entities.has(3)).toBe(false);
    server.push({ case: "onAddEntities", value: { item: [stack] } }, { case: "onPickItem", value: { item: 3 } });
    expect(scene.view.entities.get(3)).toMatchObject({ type: "item", entity: stack });
    server.push({ case: "onRemoveEntities", value: { entities: [3] } });
    expect(scene.view.entities.has(3)).toBe(false);
  });

  test("another's health changes, and the hero's does not", () => {
    server.push({ case: "onEntityChange", value: { entityId: OTHER, hp: 5, maxHp: 9 } });
    expect(scene.view.entities.get(OTHER)?.entity).toMatchObject({ hp: 5, maxHp: 9 });
    expect(scene.hero.player).toMatchObject({ maxHp: 0, walkSpeed: SPEED });
  });

  test("a new walk does not rewrite the recent past", () => {
    pushWalk(OTHER, 10, at(0, 0), at(512, 0));
    pushWalk(OTHER, 60, at(500, 0), at(500, 100));
    expect(poseOf(OTHER, 5900)).toMatchObject(at(490, 0));
    expect(poseOf(OTHER, 6100)).toMatchObject(at(500, 10));
  });
});

describe("the hero", () => {
  const heroNow = () => scene.hero.journey.poseAt(clock.now());

  test("sets off along a clear line before the server answers", () => {
    void scene.hero.walkTo(at(450.2, 50), grid);
    vi.advanceTimersByTime(500);
    expect(heroNow()).toMatchObject(at(100, 50));
    expect(server.take(Area.method.move).request.path).toMatchObject([at(50, 50), at(450, 50)]);
  });

  test("takes a new speed into a path still unanswered, and keeps it over late stats", async () => {
    const walking = scene.hero.walkTo(at(450, 50), grid);
    server.push({ case: "onEntityChange", value: { entityId: HERO, walkSpeed: 2 * SPEED } });
    server.take(Area.method.move).answer({ code: 200 });
    await walking;
    server.push({ case: "onStats", value: { attackValue: 7, walkSpeed: SPEED } });
    vi.advanceTimersByTime(500);
    expect(heroNow()).toMatchObject(at(150, 50));
    expect(scene.hero.player).toMatchObject({ attackValue: 7, walkSpeed: 2 * SPEED });
  });

  test("waits for the server's way round a wall", async () => {
    const walking = scene.hero.walkTo(at(250, 250), grid);
    const { request, answer } = server.take(Area.method.move);
    expect(request).toMatchObject({ path: [], to: at(250, 250) });
    answer({ code: 200 });
    await walking;
    expect(scene.hero.journey.destination).toMatchObject(at(50, 50));
    pushWalk(HERO, 0, at(50, 50), at(250, 50), at(250, 250));
    vi.advanceTimersByTime(3000);
    expect(heroNow()).toMatchObject(at(250, 150));
  });

  test("is not turned back by pushes older than its request", async () => {
    const walking = scene.hero.walkTo(at(450, 50), grid);
    pushWalk(HERO, 0, at(50, 50), at(50, 250));
    server.push({ case: "onPathCheckout", value: { entityId: HERO, position: at(50, 200) } });
    expect(scene.hero.journey.path).toEqual([at(50, 50), at(450, 50)]);
    server.take(Area.method.move).answer({ code: 200 });
    await walking;
    expect(scene.hero.journey.path).toEqual([at(50, 50), at(450, 50)]);
  });

  test.each([
    ["the walk that a refusal carries", { code: 500, walk: { path: [at(70, 70)] } }, at(70, 70)],
    ["its earlier walk when a refusal carries none", { code: 429 }, at(50, 50)],
  ])("takes up %s", async (_, refusal, truth) => {
    const walking = scene.hero.walkTo(at(450, 50), grid);
    vi.advanceTimersByTime(500);
    server.take(Area.method.move).answer(refusal);
    await expect(walking).rejects.toMatchObject({ code: refusal.code });
    expect(heroNow()).toEqual(truth);
  });

  test("ignores a checkout within a tick of its guess, and resumes from one further off", async () => {
    const walking = scene.hero.walkTo(at(450, 50), grid);
    server.take(Area.method.move).answer({ code: 200 });
    await walking;
    vi.advanceTimersByTime(1000);
    server.push({ case: "onPathCheckout", value: { entityId: HERO, position: at(158, 50), tick: 10 } });
    expect(heroNow()).toMatchObject(at(150, 50));
    server.push({ case: "onPathCheckout", value: { entityId: HERO, position: at(100, 50), tick: 10 } });
    expect(heroNow()).toMatchObject(at(100, 50));
    expect(scene.hero.journey.destination).toEqual(at(450, 50));
  });
});

describe("a fight", () => {
  const STRANGER = 99;
  const other = () => scene.view.entities.get(OTHER)?.entity;

  test("a blow sets the health of its target, whichever side is out of view", () => {
    const blow = (attacker: number, target: number, hp: number) =>
      server.push({ case: "onAttack", value: { attacker, target, result: { hp } } });
    blow(STRANGER, OTHER, 7);
    blow(OTHER, HERO, 5);
    blow(HERO, STRANGER, 1);
    expect([other()?.hp, scene.hero.player.hp, scene.view.entities.size]).toEqual([7, 5, 1]);
  });

  test("buffs, levels and revivals reach the hero and the others", () => {
    for (const entityId of [HERO, OTHER]) {
      server.push(
        { case: "onEntityChange", value: { entityId, level: 3 } },
        { case: "onBuffs", value: { entityId, buffs: [entityId] } },
        { case: "onRevive", value: { entityId, hp: 40 } },
      );
    }
    server.push({ case: "onUpgrade", value: { level: 2, skillPoint: 1, nextLevelExp: 300 } });
    expect(other()).toMatchObject({ level: 3, buffs: [OTHER], hp: 40 });
    expect(scene.hero.player).toMatchObject({ level: 3, buffs: [HERO], hp: 40, skillPoint: 1, nextLevelExp: 300 });
  });

  test("a cast lasts until it is called over, or its caster leaves the view", () => {
    for (const entityId of [HERO, OTHER, STRANGER]) server.push({ case: "onCast", value: { entityId, ms: 800 } });
    const landings = () => [HERO, OTHER, STRANGER].map((id) => scene.casts.of(id)?.landsAt);
    expect(landings()).toEqual([800, 800, undefined]);
    server.push(
      { case: "onCast", value: { entityId: HERO } },
      { case: "onRemoveEntities", value: { entities: [OTHER] } },
    );
    expect(landings()).toEqual([undefined, undefined, undefined]);
  });

  test("cooldowns and the revival are dated by their ticks", () => {
    server.push({ case: "onVitals", value: { mp: 9, cooldowns: [{ skillId: 4, readyAt: 30 }], revivesAt: 50 } });
    expect(scene.vitals).toMatchObject({ mp: 9, revivesAt: 5000 });
    expect([1000, 4000].map((time) => scene.vitals.cooldownLeft(4, time))).toEqual([2000, 0]);
    server.push({ case: "onVitals", value: {} });
    expect([scene.vitals.revivesAt, scene.vitals.cooldownLeft(4, 1000)]).toEqual([undefined, 0]);
  });

  test("loot is kept from the hero only while it is reserved for others", () => {
    const item = [[8], [8, scene.hero.player.id], []].map((reservedFor, index) => ({
      entityId: 10 + index,
      reservedFor,
      freeAt: 20,
    }));
    server.push({ case: "onAddEntities", value: { item } });
    const kept = () => [...scene.view.entities.values()].filter(({ entity }) => scene.isReservedForOthers(entity));
    expect(kept()).toMatchObject([{ entity: { entityId: 10 } }]);
    vi.advanceTimersByTime(2000);
    expect(kept()).toEqual([]);
  });
});
