import { expect, test } from "vitest";
import { Connector } from "../gen/shaddock/routes_pb";
import { ScriptedServer } from "../testing/scripted-server";
import { refreshTables, type TableStore } from "./table-cache";

const NAMES = ["roles", "items", "bags", "equipment", "skills", "consumables", "carriers", "buffs", "combat", "rules"];

/** Plays a server whose `items` table is at `itemsVersion` and too large for a message. */
async function refresh(store: TableStore, itemsVersion = "a") {
  const server = new ScriptedServer();
  const client = await server.connect();
  const refreshing = refreshTables(client, store, (url) => Promise.resolve([url]));
  const { request, answer } = server.take(Connector.method.loadResource);
  const version = Object.fromEntries(NAMES.map((name) => [name, name === "items" ? itemsVersion : "a"]));
  const stale = NAMES.filter((name) => request.version[name] !== version[name]);
  const data = Object.fromEntries(stale.filter((name) => name !== "items").map((name) => [name, '["sound"]']));
  answer({ code: 200, version, data, urls: stale.includes("items") ? { items: `/items?v=${itemsVersion}` } : {} });
  const { rows } = await refreshing;
  client.close();
  return { stale, rows };
}

test("only a table whose version has changed is fetched again", async () => {
  const store = new Map<string, string>();
  const { rows } = await refresh(store);
  expect(await refresh(store)).toEqual({ stale: [], rows });
  expect(await refresh(store, "b")).toEqual({ stale: ["items"], rows: { ...rows, items: ["/items?v=b"] } });
});

test("damaged entries are replaced, even those that still parse", async () => {
  const store = new Map<string, string>();
  const { rows } = await refresh(store);
  store.set("roles", "{").set("bags", "null");
  store.set("rules", String(store.get("rules")).replace("sound", "bent"));
  expect(await refresh(store)).toEqual({ stale: ["roles", "bags", "rules"], rows });
  expect((await refresh(store)).stale).toEqual([]);
});

test("a store that throws costs only the download", async () => {
  const fail = () => {
    throw new Error("full");
  };
  expect((await refresh({ get: fail, set: fail })).rows.roles).toEqual(["sound"]);
});
