import type { GridLayout } from "../scene/collision-grid";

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
