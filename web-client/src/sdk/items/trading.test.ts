import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Area } from "../gen/shaddock/routes_pb";
import { ScriptedServer } from "../testing/scripted-server";
import { Trading } from "./trading";

let server: ScriptedServer;
let trading: Trading;

beforeEach(async () => {
  vi.useFakeTimers();
  server = new ScriptedServer();
  trading = new Trading(await server.connect());
});

afterEach(() => void vi.useRealTimers());

test("an invitation lapses", () => {
  server.push({ case: "onTradeInvitation", value: { entityId: 2, name: "Bob", seconds: 3 } });
  expect(trading.invitations).toMatchObject([{ name: "Bob" }]);
  vi.advanceTimersByTime(3000);
  expect(trading.invitations).toEqual([]);
});

test("a second offer made before the first is answered keeps the first", async () => {
  const first = { itemId: 7n, count: 2 };
  void trading.offer(first.itemId, first.count);
  void trading.offer(8n, 1);
  await vi.advanceTimersByTimeAsync(0);
  server.push({ case: "onTrade", value: { state: "open", mine: { items: [first] } } });
  server.take(Area.method.offer).answer({ code: 200 });
  await vi.advanceTimersByTimeAsync(0);
  expect(server.take(Area.method.offer).request.items).toMatchObject([first, { itemId: 8n, count: 1 }]);
});

test("a change counts as an unlock only if it undid a lock, and until this side locks again", () => {
  const steps = [
    [1, false],
    [2, false],
    [2, true],
    [3, false],
    [4, false],
    [4, true],
  ] as const;
  const flags = steps.map(([revision, locked]) => {
    server.push({ case: "onTrade", value: { state: "open", revision, mine: { locked } } });
    return trading.wasUnlocked;
  });
  expect(flags).toEqual([false, false, false, true, true, false]);
});
