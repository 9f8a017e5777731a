import { Refusal } from "./errors";
import { fetchJson } from "./http";
import type { GridLayout } from "./scene/collision-grid";

/** A kind of character. */
export interface Role {
  id: number;
  name: string;
  description: string;
  playable: boolean;
  maxHp: number;
  walkSpeed: number;
  /** Rows face down, left, right and up. The first column stands, and the others walk. */
  sprite: { image: string; frameWidth: number; frameHeight: number };
}

export interface Tileset {
  firstGid: number;
  image: string;
  columns: number;
  tileCount: number;
  tileW: number;
  tileH: number;
  margin: number;
  spacing: number;
}

export interface TileLayer {
  name: string;
  /** Whether it is drawn over the characters. */
  above: boolean;
  opacity: number;
  /** Tiled's global ids, row by row, with its flip bits. 0 is empty. */
  tiles: number[];
}

export interface TileMap extends GridLayout {
  name: string;
  columns: number;
  rows: number;
  tilesets: Tileset[];
  layers: TileLayer[];
}

/** The tables, maps and art that the server publishes. */
export class Content {
  constructor(private readonly serverUrl: string) {}

  roles(): Promise<Role[]> {
    return this.#get("/content/tables/roles.json");
  }

  /** `url` is the `map.url` of an `enterScene` answer. */
  map(url: string): Promise<TileMap> {
    return this.#get(url);
  }

  /** Where to load an `image` that a table or a map names. */
  imageUrl(image: string): string {
    return new URL(`/content/${image.split("/").map(encodeURIComponent).join("/")}`, this.serverUrl).href;
  }

  async #get<Body>(path: string): Promise<Body> {
    const { status, body } = await fetchJson(new URL(path, this.serverUrl));
    if (status !== 200) throw new Refusal(status, `The server did not send ${path} (${status}).`);
    return body as Body;
  }
}
