// Low plants and litter that characters walk over, one tile each.

import { Canvas, grid } from "./canvas.mjs";
import { GOLD, GRASS, LEAF, LIME, PINK, RED, STONE, WATER, WHITE, WOOD } from "./palette.mjs";
import { random } from "./random.mjs";
import { pomelo } from "./trees.mjs";

export function flower(canvas, x, y, petal) {
  canvas.rect(x - 2, y - 1, 5, 3, petal).rect(x - 1, y - 2, 3, 5, petal);
  return canvas.dot(x, y, GOLD[0]).dot(x, y - 1, GOLD[2]);
}

function flowers(petal, seed) {
  const next = random(seed);
  const tile = new Canvas();
  for (const [left, top] of [
    [3, 3],
    [19, 6],
    [9, 18],
    [22, 20],
  ].slice(seed % 2)) {
    const [x, y] = [left + next(7), top + next(6)];
    flower(tile.rect(x, y, 1, 6, LEAF[2]).rect(x + 1, y + 4, 2, 1, LEAF[2]), x, y, petal);
  }
  return tile;
}

function blades(ramp, height, head) {
  const tile = new Canvas();
  for (let i = -3; i <= 3; i++) {
    const [x, y] = [16 + i * 3, 26 - height + Math.abs(i) * 2];
    tile.line(16 + i, 26, x, y, ramp[i % 2 ? 1 : 2]).dot(x, y, ramp[3]);
    if (head && i % 2 === 0) tile.rect(x, y, 2, 5, head);
  }
  return tile;
}

function lily() {
  const pad = (u, v) => !(u > 0 && Math.abs(v) < u * 0.35) && GRASS[v < 0.4 ? 2 : 0];
  return new Canvas().part((c) => c.oval(11, 12, 7, 5, pad).oval(22, 23, 5, 4, pad), WATER[0]);
}

function mushrooms() {
  const tile = new Canvas();
  for (const [x, y] of [
    [12, 14],
    [20, 21],
  ]) {
    tile.part(
      (c) =>
        c
          .rect(x - 1, y, 2, 5, WHITE)
          .ball(x, y, 4, 2.5, RED)
          .dot(x, y - 1, WHITE),
      WOOD[0],
    );
  }
  return tile;
}

function cabbages() {
  const tile = new Canvas().rect(0, 0, 32, 32, WOOD[1]);
  for (const y of [0, 16]) {
    tile.rect(0, y + 3, 32, 8, WOOD[2]);
    for (const x of [8, 24]) {
      tile.part((c) => c.ball(x, y + 8, 6, 5, LEAF).ball(x, y + 6, 4, 4, LIME), LEAF[0]);
    }
  }
  return tile;
}

export function plants() {
  const petals = [WHITE, GOLD[3], PINK[2], WATER[3]];
  return grid(
    [
      ...petals.flatMap((petal, i) => [flowers(petal, i * 2), flowers(petal, i * 2 + 1)]),
      blades(LEAF, 12),
      blades(LIME, 22, WOOD[1]),
      lily(),
      flower(lily(), 10, 10, PINK[3]),
      mushrooms(),
      new Canvas().ball(10, 12, 4, 3, STONE).ball(21, 20, 3, 2, STONE).ball(13, 23, 2, 2, STONE),
      pomelo(pomelo(new Canvas(), 10, 12), 22, 22),
      cabbages(),
    ],
    16,
  );
}
