import type { Client } from "../client";
import { Refusal } from "../errors";
import { Connector } from "../gen/shaddock/routes_pb";
import { fetchJson } from "../http";
import { refreshTables, type TableStore } from "./table-cache";
import { Tables } from "./tables";
import type { TileMap } from "./tile-map";

/** The tables, maps and art that the server publishes, at the versions it had when this was loaded. */
export class Content {
  /** Needs no token. Only the tables that `store` lacks, or has stale, are sent. */
  static async load(
    client: Client,
    serverUrl: string,
    store: TableStore = new Map<string, string>(),
  ): Promise<Content> {
    const { rows, artVersion } = await refreshTables(client, store, (path) => download(serverUrl, path));
    return new Content(client, serverUrl, new Tables(rows), artVersion);
  }

  private constructor(
    private readonly client: Client,
    private readonly serverUrl: string,
    readonly tables: Tables,
    private readonly artVersion: string,
  ) {}

  /** The map of the character's area, so the character must exist. */
  async areaMap(): Promise<TileMap> {
    const { mapUrl } = await this.client.request(Connector.method.loadAreaResource, {});
    return (await download(this.serverUrl, mapUrl)) as TileMap;
  }

  /** Where to load an `image` that a table or a map names. The version lets a browser keep it for good. */
  imageUrl(image: string): string {
    const url = new URL(`/content/${image.split("/").map(encodeURIComponent).join("/")}`, this.serverUrl);
    url.searchParams.set("v", this.artVersion);
    return url.href;
  }
}

async function download(serverUrl: string, path: string): Promise<unknown> {
  const { status, body } = await fetchJson(new URL(path, serverUrl));
  if (status !== 200) throw new Refusal(status, `The server did not send ${path} (${status}).`);
  return body;
}
