// Small obstacles and ornaments.

import { Canvas, grid } from "./canvas.mjs";
import {
  CREAM,
  GOLD,
  LEAF,
  LIME,
  PINE,
  PINK,
  SHADOW,
  STEEL,
  STONE,
  WHITE,
  WOOD,
} from "./palette.mjs";
import { flower } from "./plants.mjs";
import { clump, pomelo } from "./trees.mjs";

const prop = (draw, outline) => new Canvas().oval(17, 26, 15, 5, SHADOW).part(draw, outline);
const bush = () => prop((c) => clump(c, 16, 16, 14, LEAF, 0.15), PINE[0]);

function rock(c, scale) {
  const scaled = (points) => points.map((n) => n * scale);
  c.polygon(scaled([3, 24, 5, 13, 12, 6, 22, 7, 28, 15, 29, 25, 22, 29, 9, 28]), STONE[1]);
  c.polygon(scaled([4, 21, 5, 13, 12, 6, 22, 7, 24, 15, 19, 23, 10, 25]), STONE[2]);
  c.polygon(scaled([7, 13, 12, 7, 21, 8, 18, 14, 12, 16]), STONE[3]);
  c.polygon(scaled([21, 24, 29, 21, 29, 25, 22, 29, 12, 28]), STONE[0]);
}

function haystack(c) {
  c.ball(16, 22, 13, 7, GOLD).ball(16, 15, 10, 11, GOLD).rect(15, 1, 2, 5, WOOD[2]);
  for (const [x, y] of [
    [11, 12],
    [19, 9],
    [15, 17],
    [22, 16],
    [8, 22],
    [18, 23],
    [25, 22],
  ]) {
    c.line(x, y, x + Math.sign(x - 16), y + 3, GOLD[0]);
  }
}

function smallProps() {
  const flowering = bush();
  for (const [x, y] of [
    [13, 8],
    [22, 13],
    [8, 16],
    [15, 16],
    [19, 23],
  ])
    flower(flowering, x, y, PINK[3]);
  const crate = prop((c) =>
    c.box(4, 10, 24, 19, WOOD).rect(6, 12, 20, 6, WOOD[0]).rect(4, 23, 24, 1, WOOD[1]),
  );
  for (const [x, y] of [
    [12, 9],
    [20, 9],
    [9, 14],
    [16, 14],
    [23, 14],
  ])
    pomelo(crate, x, y);
  return grid(
    [
      prop((c) => rock(c, 1)),
      bush(),
      flowering,
      prop((c) =>
        c
          .ball(16, 22, 11, 7, WOOD)
          .box(7, 13, 18, 10, WOOD)
          .oval(16, 13, 9, 5, WOOD[3])
          .oval(16, 13, 4, 2, WOOD[2]),
      ),
      prop((c) => {
        c.ball(16, 18, 11, 12, WOOD).rect(5, 15, 22, 2, STEEL[0]).rect(7, 24, 18, 2, STEEL[0]);
        c.oval(16, 8, 9, 4, WOOD[3]).oval(16, 8, 7, 2.5, WOOD[1]);
      }),
      crate,
      prop((c) => {
        c.box(14, 3, 4, 25, WOOD).polygon([4, 6, 24, 6, 30, 12, 24, 17, 4, 17], WOOD);
        c.rect(8, 9, 14, 1, WOOD[0]).rect(8, 13, 10, 1, WOOD[0]);
      }),
      prop(haystack, WOOD[1]),
    ],
    8,
  );
}

function lamp() {
  return new Canvas(32, 64).oval(17, 59, 9, 4, SHADOW).part((c) => {
    c.box(14, 20, 4, 36, WOOD)
      .box(11, 54, 10, 6, STONE)
      .box(11, 10, 10, 11, GOLD)
      .rect(14, 13, 3, 5, WHITE);
    c.polygon([8, 11, 16, 3, 24, 11], STEEL[0]).rect(10, 20, 12, 2, STEEL[0]);
  });
}

/** A cut pomelo, as seen from above. Pass it to `Canvas.oval`. */
export function slice(u, v) {
  const radius = Math.hypot(u, v);
  if (radius > 0.86) return LIME[radius > 0.94 ? 2 : 3];
  const fromWall = Math.abs(Math.sin(Math.atan2(v, u) * 5)) * radius;
  if (radius > 0.76 || radius < 0.1 || fromWall < 0.13) return CREAM[3];
  return PINK[fromWall < 0.3 || radius > 0.7 ? 3 : 2];
}

function mosaic() {
  const canvas = new Canvas(128, 128).oval(64, 64, 64, 64, STONE[1]).oval(64, 64, 63, 63, STONE[3]);
  const grout = (x, y) => y % 8 === 7 || (x + (y >> 3) * 4) % 8 === 7;
  return canvas.oval(64, 64, 59, 59, (u, v, x, y) => (grout(x, y) ? CREAM[2] : slice(u, v)));
}

export function props() {
  return {
    props: smallProps(),
    lamp: lamp(),
    boulder: new Canvas(64, 64).oval(34, 53, 30, 10, SHADOW).part((c) => rock(c, 2.1)),
    mosaic: mosaic(),
  };
}
