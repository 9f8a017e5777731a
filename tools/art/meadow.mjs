// Packs the meadow tileset. Maps refer to tiles by position, so add to the end and move nothing.

import { barriers } from "./barriers.mjs";
import { buildings } from "./buildings.mjs";
import { Canvas } from "./canvas.mjs";
import { plants } from "./plants.mjs";
import { props } from "./props.mjs";
import { terrain } from "./terrain.mjs";
import { trees } from "./trees.mjs";

/** The column and row of each picture's top left tile. */
export const LAYOUT = {
  grass: [0, 0],
  dirtFill: [4, 0],
  waterFill: [8, 0],
  pavingFill: [12, 0],
  lush: [0, 1],
  dirt: [0, 2],
  water: [0, 3],
  paving: [0, 4],
  forest: [0, 5],
  fence: [0, 6],
  hedge: [0, 7],
  plants: [0, 8],
  pomeloA: [0, 9],
  pomeloB: [3, 9],
  oak: [6, 9],
  blossom: [9, 9],
  pine: [12, 9],
  lamp: [15, 9],
  trunk: [0, 12],
  boulder: [3, 12],
  props: [0, 14],
  well: [8, 12],
  stall: [10, 12],
  bridge: [13, 12],
  redCottage: [0, 15],
  strawCottage: [5, 15],
  blueCottage: [10, 15],
  inn: [0, 20],
  mosaic: [7, 20],
};

export function meadow() {
  const pictures = {
    ...terrain(),
    ...barriers(),
    ...trees(),
    ...buildings(),
    ...props(),
    plants: plants(),
  };
  const sheet = new Canvas(16 * 32, 25 * 32);
  for (const [name, [column, row]] of Object.entries(LAYOUT)) {
    sheet.paste(pictures[name], column * 32, row * 32);
  }
  return sheet;
}
