// Ground tiles. A corner set has 16 tiles, numbered by the corners that the terrain covers:
// 1 top left, 2 top right, 4 bottom left, 8 bottom right.

import { Canvas, grid } from "./canvas.mjs";
import { CREAM, DIRT, GRASS, PINE, STONE, WATER } from "./palette.mjs";
import { random } from "./random.mjs";
import { clump } from "./trees.mjs";

const CORNERS = [
  [0, 0],
  [32, 0],
  [0, 32],
  [32, 32],
];

const row = (count, draw) =>
  grid(
    Array.from({ length: count }, (_, i) => draw(i)),
    count,
  );

/** How far a pixel lies inside the terrain, which reaches `reach` pixels from a covered corner. */
function depth(mask, x, y, reach) {
  const [px, py] = [x + 0.5, y + 0.5];
  const covered = CORNERS.filter((_, i) => mask & (1 << i));
  const bare = CORNERS.filter((_, i) => !(mask & (1 << i)));
  const nearest = (corners) => Math.min(...corners.map(([a, b]) => Math.hypot(px - a, py - b)));
  const straight = { 3: py, 12: 32 - py, 5: px, 10: 32 - px }[mask];
  if (straight !== undefined) return reach - straight;
  return covered.length < 2 ? reach - nearest(covered) : nearest(bare) - (32 - reach);
}

/** A ripple with the period of a tile, so that rough edges still meet. */
function wobble(x, y) {
  const wave = (n, cycles) => Math.sin((n * cycles * Math.PI) / 16);
  return 0.7 * (wave(x, 1) + wave(y + 5, 1)) + 0.55 * (wave(x + 2, 3) + wave(y, 3));
}

/** `rim` lists the colours of the edge from the outside in, one a pixel. */
function cornerSet(texture, reach, rim, roughness) {
  return row(16, (mask) =>
    new Canvas().fill((x, y) => {
      const inset = depth(mask, x, y, reach) + wobble(x, y) * roughness;
      return inset >= 0 && (rim[Math.floor(inset)] ?? texture.get(x, y));
    }),
  );
}

function grass(seed) {
  const next = random(seed);
  const tile = new Canvas().rect(0, 0, 32, 32, GRASS[2]);
  for (let i = 0; i < 9; i++) tile.rect(next(31), next(31), 1, 2, GRASS[i % 3 ? 1 : 3]);
  for (let i = 0; i < seed % 4; i++) {
    const [x, y] = [3 + next(26), 4 + next(26)];
    tile.line(x - 2, y - 2, x - 1, y, GRASS[0]).line(x + 2, y - 2, x + 1, y, GRASS[0]);
    tile.rect(x, y - 3, 1, 3, GRASS[3]);
  }
  return tile;
}

function lush() {
  const next = random(31);
  const tile = new Canvas().rect(0, 0, 32, 32, GRASS[1]);
  for (let i = 0; i < 16; i++) tile.rect(next(32), next(30), 1, 2 + (i % 2), GRASS[i % 2 ? 0 : 2]);
  return tile;
}

function dirt(seed) {
  const next = random(seed + 40);
  const tile = new Canvas().rect(0, 0, 32, 32, DIRT[2]);
  for (let i = 0; i < 10; i++) tile.rect(next(30), next(32), 1 + next(3), 1, DIRT[i % 2 ? 1 : 3]);
  for (let i = 0; i < seed; i++) tile.box(next(28), next(28), 4, 3, CREAM.with(1, DIRT[0]));
  return tile;
}

function water(seed) {
  const next = random(seed + 60);
  const tile = new Canvas().rect(0, 0, 32, 32, WATER[1]);
  for (let i = 0; i < 2 + (seed % 2); i++) {
    const [x, y] = [next(23), 2 + i * 10 + next(7)];
    tile.rect(x, y, 4, 1, WATER[2]).rect(x + 4, y + 1, 4, 1, WATER[2]);
    if (seed > 1 && i === 0) tile.rect(x + 1, y, 2, 1, WATER[3]);
  }
  return tile;
}

function paving(seed) {
  const next = random(seed + 80);
  const tile = new Canvas().rect(0, 0, 32, 32, CREAM[0]);
  for (let y = 0; y < 32; y += 8) {
    for (let x = y % 16 ? -8 : 0; x < 32; x += 16) {
      const whole = x >= 0 && x <= 16;
      const colour = whole && seed ? [CREAM[1], CREAM[2], STONE[3]][next(3)] : CREAM[1];
      tile.rect(x + 1, y, 13, 7, colour).rect(x, y + 1, 15, 5, colour);
      tile.rect(x + 1, y, 12, 1, CREAM[2]);
    }
  }
  return seed === 3 ? tile.rect(13, 15, 5, 1, GRASS[0]).rect(15, 13, 1, 2, GRASS[1]) : tile;
}

/** Treetops. A clump on a tile's border depends only on corners that the neighbour shares. */
function forest(mask) {
  const [a, b, c, d] = CORNERS.map((_, i) => Boolean(mask & (1 << i)));
  const clumps = [
    [0, 0, 17, a],
    [32, 0, 17, b],
    [16, 0, 12, a !== b],
    [0, 16, 12, a !== c],
    [32, 16, 12, b !== d],
    [16, 16, 14, mask],
    [0, 32, 17, c],
    [32, 32, 17, d],
    [16, 32, 12, c !== d],
  ];
  const tile = new Canvas();
  if (mask === 15) tile.rect(0, 0, 32, 32, PINE[0]);
  for (const [x, y, radius, present] of clumps) if (present) clump(tile, x, y, radius, PINE);
  return tile;
}

export function terrain() {
  const bank = [GRASS[0], DIRT[2], DIRT[1], DIRT[0], WATER[3], ...Array(4).fill(WATER[2])];
  const kerb = [STONE[1], STONE[3], STONE[2], STONE[2], STONE[1]];
  return {
    grass: row(4, grass),
    dirtFill: row(4, dirt),
    waterFill: row(4, water),
    pavingFill: row(4, paving),
    lush: cornerSet(lush(), 16, [], 2),
    dirt: cornerSet(dirt(0), 17, [GRASS[0], DIRT[1], DIRT[1]], 1),
    water: cornerSet(water(0), 26, bank, 0.8),
    paving: cornerSet(paving(0), 20, kerb, 0),
    forest: row(16, forest),
  };
}
