// Houses, and the other built things that take several tiles.

import { Canvas } from "./canvas.mjs";
import {
  CREAM,
  GOLD,
  INK,
  LEAF,
  PINK,
  RED,
  SHADOW,
  STONE,
  WATER,
  WHITE,
  WOOD,
} from "./palette.mjs";
import { flower } from "./plants.mjs";
import { pomelo } from "./trees.mjs";

function roof(canvas, top, bottom, inset, ramp) {
  const shingles = (x, y) => {
    const slope = 3 + Math.round((inset * (bottom - y)) / (bottom - top));
    const edge = Math.min(x - slope, canvas.width - 1 - slope - x);
    if (y < top || y >= bottom || edge < 0) return 0;
    if (y >= bottom - 3) return ramp[0];
    if (y < top + 4 || edge < 3) return ramp[y === top + 3 || edge === 2 ? 1 : 3];
    const course = Math.floor((y - top) / 8);
    const [u, v] = [(x + course * 5) % 10, (y - top) % 8];
    if (v === 7 || (u === 0 && v > 2) || (v === 6 && (u === 1 || u === 9))) return ramp[1];
    return (Math.floor((x + course * 5) / 10) * 7 + course * course) % 9 || v > 4
      ? ramp[2]
      : ramp[3];
  };
  canvas.part((c) => c.fill(shingles));
}

function masonry(canvas, left, top, width, height) {
  canvas.fill((x, y) => {
    const [u, v] = [x - left, y - top];
    if (u < 0 || v < 0 || u >= width || v >= height) return 0;
    const joint = v % 5 === 4 || (u + Math.floor(v / 5) * 5) % 10 === 0;
    return STONE[joint ? 1 : v % 5 ? 2 : 3];
  });
}

function casement(canvas, x, y) {
  canvas.part((c) => {
    c.box(x - 14, y, 28, 18, LEAF)
      .rect(x - 9, y, 18, 18, WOOD[0])
      .box(x - 8, y + 1, 16, 16, GOLD);
    c.rect(x - 1, y, 2, 18, WOOD[1])
      .rect(x - 8, y + 8, 16, 1, WOOD[1])
      .box(x - 12, y + 18, 24, 5, WOOD);
  }, WOOD[0]);
  for (let i = 0; i < 4; i++) flower(canvas, x - 9 + i * 6, y + 17, i % 2 ? PINK[1] : WHITE);
}

function house(tiles, ramp) {
  const width = tiles * 32;
  const middle = width / 2;
  const canvas = new Canvas(width, 160).rect(10, 96, width - 11, 64, SHADOW);
  canvas.part((c) => {
    c.rect(8, 90, width - 16, 60, CREAM[3]).rect(8, 90, width - 16, 14, CREAM[0]);
    for (const x of [8, middle - 23, middle + 19, width - 12]) c.box(x, 90, 4, 56, WOOD);
    masonry(c, 8, 146, width - 16, 10);
  });
  canvas.part((c) => {
    c.oval(middle, 120, 13, 11, WOOD[2]).rect(middle - 13, 120, 26, 33, WOOD[2]);
    for (const x of [-7, 0, 6]) c.rect(middle + x, 111, 1, 42, WOOD[1]);
    c.rect(middle - 13, 122, 26, 2, WOOD[0]).rect(middle - 13, 143, 26, 2, WOOD[0]);
    c.ball(middle + 8, 134, 2, 2, GOLD).box(middle - 16, 153, 32, 5, STONE);
  });
  for (let x = 34; x < middle - 30; x += 33) {
    casement(canvas, x, 113);
    casement(canvas, width - x, 113);
  }
  roof(canvas, 22, 98, 16, ramp);
  canvas.part((c) => {
    masonry(c, width - 54, 12, 16, 30);
    c.box(width - 56, 6, 20, 8, STONE).rect(width - 52, 8, 12, 3, INK);
  });
  canvas.part((c) => {
    c.polygon([middle - 20, 84, middle, 58, middle + 20, 84], CREAM[3]);
    c.line(middle - 24, 82, middle - 2, 55, ramp[3], 4).line(
      middle + 20,
      82,
      middle - 2,
      55,
      ramp[1],
      4,
    );
  });
  return canvas.part((c) => c.ball(middle, 75, 5, 5, WATER), WOOD[0]);
}

function well() {
  const canvas = new Canvas(64, 96).oval(34, 84, 29, 11, SHADOW).part((c) => {
    c.oval(32, 80, 26, 12, STONE[1]);
    masonry(c, 6, 66, 52, 16);
    c.oval(32, 66, 26, 12, STONE[3]).oval(32, 66, 19, 8, STONE[0]).oval(32, 69, 15, 5, WATER[1]);
  });
  canvas.part((c) => c.box(8, 26, 4, 42, WOOD).box(52, 26, 4, 42, WOOD).box(8, 38, 48, 3, WOOD));
  canvas.part((c) => c.rect(32, 38, 1, 12, CREAM[2]).box(28, 49, 9, 8, WOOD));
  roof(canvas, 6, 31, 7, RED);
  return canvas;
}

function stall() {
  const canvas = new Canvas(96, 96).rect(8, 76, 86, 19, SHADOW);
  canvas.part((c) => c.box(8, 30, 4, 60, WOOD).box(84, 30, 4, 60, WOOD));
  canvas.part((c) =>
    c.rect(6, 60, 84, 16, WOOD[1]).box(6, 76, 84, 8, WOOD).box(6, 84, 84, 8, WOOD),
  );
  for (let i = 0; i < 15; i++)
    pomelo(canvas, i < 7 ? 21 + i * 9 : 16 + (i - 7) * 9, i < 7 ? 63 : 70);
  return canvas.part((c) => {
    for (let i = 0; i < 9; i++) {
      const [light, dark] = i % 2 ? [CREAM[3], CREAM[1]] : [RED[2], RED[1]];
      c.oval(8 + i * 10, 39, 5, 6, dark).rect(3 + i * 10, 10, 10, 26, light);
    }
  });
}

/** An east-west bridge: a rail, a deck and a rail, each with two ends and a repeating middle. */
function bridge() {
  const canvas = new Canvas(96, 96).rect(4, 72, 88, 14, SHADOW);
  for (let x = 0; x < 96; x += 8) {
    canvas.rect(x, 26, 8, 50, WOOD[1]).rect(x, 26, 7, 47, WOOD[2]).rect(x, 26, 1, 47, WOOD[3]);
    canvas.rect(x + 2 + (x % 3), 34 + ((x * 5) % 21), 1, 7, WOOD[1]);
  }
  for (const y of [14, 66]) {
    canvas.part((c) => c.box(2, y, 92, 5, WOOD));
    for (const x of [13, 45, 77]) canvas.part((c) => c.box(x, y - 2, 6, 18, WOOD));
  }
  return canvas;
}

export function buildings() {
  return {
    redCottage: house(5, RED),
    strawCottage: house(5, GOLD),
    blueCottage: house(5, WATER.with(2, WATER[1]).with(1, WATER[0]).with(3, WATER[2])),
    inn: house(7, RED),
    well: well(),
    stall: stall(),
    bridge: bridge(),
  };
}
