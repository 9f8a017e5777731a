// Fences and hedges. Each set has 16 tiles, numbered by the sides on which it continues:
// 1 up, 2 right, 4 down, 8 left.

import { Canvas, grid } from "./canvas.mjs";
import { LEAF, PINE, SHADOW, WOOD } from "./palette.mjs";
import { clump } from "./trees.mjs";

function fence(up, right, down, left) {
  const tile = new Canvas().oval(17, 27, 7, 3, SHADOW);
  for (const x of [left && -2, right && 16].filter(Boolean)) {
    tile.rect(x, 26, 18, 3, SHADOW);
    tile.part((c) => c.box(x, 10, 19, 3, WOOD).box(x, 18, 19, 3, WOOD), WOOD[0]);
  }
  if (up) tile.part((c) => c.box(15, -2, 3, 10, WOOD), WOOD[0]);
  tile.part((c) => c.box(13, 5, 7, 22, WOOD).rect(13, 5, 6, 3, WOOD[3]), WOOD[0]);
  return down ? tile.part((c) => c.box(15, 16, 3, 18, WOOD), WOOD[0]) : tile;
}

function hedge(up, right, down, left) {
  const clumps = [
    [16, -16, up],
    [16, 0, up],
    [0, 16, left],
    [32, 16, right],
    [16, 16, true],
    [16, 32, down],
  ];
  return new Canvas().oval(16, 27, 15, 5, SHADOW).part((c) => {
    for (const [x, y, present] of clumps) if (present) clump(c, x, y, 14, LEAF, 0.1);
  }, PINE[0]);
}

function sideSet(draw) {
  const tile = (_, mask) => draw(...[1, 2, 4, 8].map((side) => Boolean(mask & side)));
  return grid(Array.from({ length: 16 }, tile), 16);
}

export function barriers() {
  return { fence: sideSet(fence), hedge: sideSet(hedge) };
}
