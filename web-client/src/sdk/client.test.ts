import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Client } from "./client";
import { ServerClock } from "./clock";
import type { Disconnected } from "./errors";
import { Connector } from "./gen/shaddock/routes_pb";
import { HEARTBEAT_MS, ScriptedServer } from "./testing/scripted-server";
import { PackageType } from "./wire/framing";

let server: ScriptedServer;
let client: Client;
let endings: Disconnected[];

beforeEach(async () => {
  vi.useFakeTimers();
  server = new ScriptedServer();
  client = await server.connect();
  endings = [];
  client.on("disconnect", (why) => endings.push(why));
});

afterEach(() => void vi.useRealTimers());

test("the handshake asks for the native dialect and is acknowledged", () => {
  expect(server.received.map(({ type }) => type)).toEqual([PackageType.Handshake, PackageType.Ack]);
  expect(JSON.parse(new TextDecoder().decode(server.received[0]?.body))).toMatchObject({ sys: { codec: "proto3" } });
});

test.each([{ code: 501 }, { code: 200, sys: {} }])("the handshake reply %j fails the connect", async (reply) => {
  await expect(new ScriptedServer().connect(reply)).rejects.toMatchObject({ kind: "lost" });
});

test("answers find their requests in any order", async () => {
  const answers = ["a", "b"].map((token) => client.request(Connector.method.entry, { token }));
  const taken = [server.take(Connector.method.entry), server.take(Connector.method.entry)];
  for (const { request, answer } of taken.reverse()) answer({ code: 200, player: { name: request.token } });
  expect((await Promise.all(answers)).map(({ player }) => player?.name)).toEqual(["a", "b"]);
});

test("a refusal carries its code and message, and leaves the connection open", async () => {
  const entering = client.request(Connector.method.entry, { token: "old" });
  server.take(Connector.method.entry).answer({ code: 1002, message: "Expired." });
  await expect(entering).rejects.toMatchObject({ name: "Refusal", code: 1002, message: "Expired." });
  expect(server.closed).toBe(false);
});

test("pushes arrive by name and in order, past any of an unknown kind", () => {
  const heard: number[] = [];
  client.on("onUserLeave", ({ playerId }) => heard.push(playerId));
  client.on("onRemoveEntities", ({ entities }) => heard.push(...entities));
  server.push(
    { case: "onUserLeave", value: { playerId: 1 } },
    { case: undefined },
    { case: "onRemoveEntities", value: { entities: [2, 3] } },
  );
  expect(heard).toEqual([1, 2, 3]);
});

test("a kick ends the client once, and fails waiting and later requests with its reason", async () => {
  const kick = { kind: "kicked", message: "Signed in elsewhere." };
  const waiting = client.request(Connector.method.queryEntry, {});
  server.deliver(PackageType.Kick, Buffer.from(JSON.stringify({ reason: kick.message })));
  await expect(waiting).rejects.toMatchObject(kick);
  await expect(client.request(Connector.method.queryEntry, {})).rejects.toMatchObject(kick);
  expect(endings).toMatchObject([kick]);
});

test("an unreadable package ends the connection", () => {
  server.deliver(PackageType.Data, Uint8Array.of(0x07, 0));
  expect(endings).toMatchObject([{ kind: "lost" }]);
});

test("a heartbeat follows one interval after the server's, and two unanswered intervals end the connection", () => {
  const heartbeats = () => server.received.filter(({ type }) => type === PackageType.Heartbeat).length;
  server.deliver(PackageType.Heartbeat);
  vi.advanceTimersByTime(HEARTBEAT_MS - 1);
  expect(heartbeats()).toBe(0);
  vi.advanceTimersByTime(2 * HEARTBEAT_MS);
  expect([heartbeats(), endings]).toEqual([1, []]);
  vi.advanceTimersByTime(1);
  expect(endings).toMatchObject([{ kind: "lost" }]);
});

test("the clock trusts its quickest exchange, and stops sampling with the connection", async () => {
  const serverNow = () => performance.now() + 1_000_000;
  const syncing = ServerClock.sync(client);
  for (const { up, down } of [
    { up: 300, down: 20 },
    { up: 20, down: 20 },
    { up: 20, down: 200 },
  ]) {
    const { request, answer } = server.take(Connector.method.timeSync);
    vi.advanceTimersByTime(up);
    const serverTime = serverNow();
    vi.advanceTimersByTime(down);
    answer({ code: 200, clientTime: request.clientTime, serverTime });
    await vi.advanceTimersByTimeAsync(0);
  }
  const clock = await syncing;
  expect([clock.now(), clock.roundTrip]).toEqual([serverNow(), 40]);
  client.close();
  expect(vi.getTimerCount()).toBe(0);
});
