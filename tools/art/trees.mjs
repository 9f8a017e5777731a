// A tree is a 3x3 crown, drawn over characters, whose last row covers the first of a 3x2 trunk.

import { Canvas } from "./canvas.mjs";
import { GOLD, LEAF, LIME, PINE, PINK, SHADOW, WOOD } from "./palette.mjs";
import { random } from "./random.mjs";

/** A ball of foliage, whose tones break up into leaves. The pattern repeats with the tiles. */
export function clump(canvas, cx, cy, radius, ramp, lift = 0) {
  return canvas.oval(cx, cy, radius, radius, (u, v, x, y) => {
    const leaf = Math.abs(((x + (y >> 2) * 3) % 8) - 3.5) / 3.5 + (y % 4) / 3 - 1;
    if (Math.hypot(u, v) + leaf * 0.07 > 0.95) return 0;
    const distance = Math.hypot(u + 0.25, v + 0.45) + leaf * 0.2 - lift;
    return ramp[3 - [0.35, 0.8, 1.2].filter((step) => distance > step).length];
  });
}

export function pomelo(canvas, x, y, radius = 4) {
  return canvas.part((c) => c.ball(x, y, radius, radius + 0.4, GOLD.with(0, LIME[2])), LIME[0]);
}

function crown(ramp, seed) {
  const next = random(seed);
  const clumps = [
    [48, 22, 19],
    [29, 31, 18],
    [67, 31, 18],
    [19, 50, 16],
    [77, 50, 16],
    [48, 68, 17],
    [30, 65, 17],
    [66, 65, 17],
    [60, 47, 18],
    [37, 45, 18],
  ];
  return new Canvas(96, 96).part(
    (c) => {
      c.oval(48, 48, 34, 30, ramp[0]);
      for (const [x, y, radius] of clumps) {
        clump(c, x + next(3) - 1, y + next(3) - 1, radius, ramp, (48 - y) / 130);
      }
    },
    ramp === PINK ? WOOD[0] : PINE[0],
  );
}

function pomeloCrown(seed) {
  const next = random(seed);
  const canvas = crown(LEAF, seed);
  const fruit = [
    [42, 20],
    [66, 29],
    [24, 39],
    [49, 43],
    [77, 52],
    [20, 60],
    [38, 68],
    [61, 66],
  ];
  for (const [x, y] of fruit) pomelo(canvas, x + next(7) - 3, y + next(7) - 3);
  return canvas;
}

function pineCrown() {
  const canvas = new Canvas(96, 96);
  for (const [top, half] of [
    [44, 36],
    [28, 30],
    [14, 23],
    [2, 15],
  ]) {
    const height = 14 + half * 0.7;
    const needles = (x, y) => {
      const [u, v] = [(x - 47.5) / half, (y - top) / height];
      const fringe = Math.abs((x % 8) - 3.5) / 30;
      if (Math.abs(u) > v || v > 1.15 - u * u * 0.2 - fringe) return 0;
      return PINE[3 - [-0.3, 0.25, 0.75].filter((step) => u + fringe * 2 > step * v).length];
    };
    canvas.part((c) => c.fill(needles), PINE[0]);
  }
  return canvas;
}

function trunk() {
  return new Canvas(96, 64).oval(49, 52, 33, 11, SHADOW).part((c) => {
    c.polygon(
      [40, 8, 56, 8, 54, 30, 55, 48, 61, 58, 53, 56, 48, 60, 43, 56, 35, 58, 41, 48, 42, 30],
      WOOD,
    );
    c.rect(41, 8, 14, 20, WOOD[0]).rect(42, 28, 12, 4, WOOD[1]).rect(51, 30, 3, 24, WOOD[1]);
    c.line(46, 35, 46, 43, WOOD[1]).line(48, 47, 47, 54, WOOD[1]);
  });
}

export function trees() {
  return {
    pomeloA: pomeloCrown(1),
    pomeloB: pomeloCrown(2),
    oak: crown(LIME, 3),
    blossom: crown(PINK, 4),
    pine: pineCrown(),
    trunk: trunk(),
  };
}
