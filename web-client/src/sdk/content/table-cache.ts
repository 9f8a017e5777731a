import type { Client } from "../client";
import { Connector } from "../gen/shaddock/routes_pb";
import type { TableRows } from "./tables";

type TableName = keyof TableRows;

const TABLE_NAMES: TableName[] = [
  "roles",
  "items",
  "bags",
  "equipment",
  "skills",
  "consumables",
  "carriers",
  "buffs",
  "combat",
  "rules",
];

/** Keeps text between visits. Either method may throw, and what is read back is not trusted. */
export interface TableStore {
  get(table: string): string | null | undefined;
  set(table: string, text: string): unknown;
}

interface Stamped {
  version: string;
  rows: unknown;
}

/** Brings the store up to date. `download` fetches a table too large for a message. */
export async function refreshTables(
  client: Client,
  store: TableStore,
  download: (url: string) => Promise<unknown>,
): Promise<{ rows: TableRows; artVersion: string }> {
  const kept = new Map(TABLE_NAMES.map((name) => [name, read(store, name)]));
  const stamps = [...kept].flatMap(([name, table]) => (table ? [[name, table.version] as const] : []));
  const answer = await client.request(Connector.method.loadResource, { version: Object.fromEntries(stamps) });

  async function current(name: TableName): Promise<unknown> {
    const [old, version, text, url] = [kept.get(name), answer.version[name], answer.data[name], answer.urls[name]];
    if (old && old.version === version) return old.rows;
    const rows: unknown = text ? JSON.parse(text) : url && (await download(url));
    if (version === undefined || !rows) throw new Error(`The server did not send its ${name} table.`);
    write(store, name, { version, rows });
    return rows;
  }

  const tables = await Promise.all(TABLE_NAMES.map(async (name) => [name, await current(name)] as const));
  return { rows: Object.fromEntries(tables) as unknown as TableRows, artVersion: answer.artVersion };
}

function read(store: TableStore, name: TableName): Stamped | undefined {
  try {
    const { sum, ...table } = JSON.parse(store.get(name) ?? "") as Stamped & { sum: number };
    return sum === checksum(table) ? table : undefined;
  } catch {
    return undefined;
  }
}

function write(store: TableStore, name: TableName, table: Stamped): void {
  try {
    store.set(name, JSON.stringify({ ...table, sum: checksum(table) }));
  } catch {
    // A full store costs only a download next time.
  }
}

/** Damage that still parses would otherwise stay under a current stamp for good. */
function checksum(table: Stamped): number {
  const text = JSON.stringify(table);
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return sum;
}
