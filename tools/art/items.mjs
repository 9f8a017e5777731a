// Icons for items, and the shapes that skill icons borrow.

import { Canvas } from "./canvas.mjs";
import {
  CREAM,
  GOLD,
  LEAF,
  LIME,
  PINK,
  RED,
  STEEL,
  STONE,
  WATER,
  WHITE,
  WOOD,
} from "./palette.mjs";
import { slice } from "./props.mjs";

export function hoop(c, x, y, rx, ry, hole, ramp) {
  return c.oval(
    x,
    y,
    rx,
    ry,
    (u, v) => Math.hypot(u, v) > hole && ramp[u + v < -0.7 ? 3 : u + v < 0.5 ? 2 : 1],
  );
}

export function star(c, outer, inner, tips, paint) {
  const points = Array.from({ length: tips * 2 }, (_, i) => {
    const [angle, radius] = [(i * Math.PI) / tips, i % 2 ? inner : outer];
    return [Math.round(16 + Math.sin(angle) * radius), Math.round(17 - Math.cos(angle) * radius)];
  });
  return c.polygon(points.flat(), paint);
}

function potion(c, radius) {
  const [y, neck] = [29 - radius, 24 - radius * 2];
  c.rect(13, neck, 6, 7, WATER[3]).oval(16, y, radius, radius, WATER[3]);
  c.oval(
    16,
    y,
    radius - 1,
    radius - 1,
    (u, v) => v > -0.5 && RED[v < -0.3 ? 3 : u + v > 0.6 ? 1 : 2],
  );
  c.box(14, neck - 2, 4, 3, WOOD).rect(12, neck + 1, 8, 2, radius > 8 ? GOLD[2] : WHITE);
  c.rect(19 - radius, y - 2, 2, 3, WHITE);
}

export function sword(c, blade, guard) {
  c.polygon([10, 18, 23, 4, 29, 3, 28, 9, 14, 22], blade).line(13, 18, 26, 5, blade[3]);
  c.line(4, 25, 9, 20, WOOD[1], 3)
    .line(7, 15, 14, 22, guard[1], 3)
    .line(7, 15, 14, 22, guard[2], 2);
  c.ball(5, 27, 2.6, 2.6, guard);
}

function shirt(c, ramp) {
  const outline = [
    11, 4, 16, 8, 21, 4, 26, 7, 30, 16, 25, 18, 23, 14, 24, 29, 8, 29, 9, 14, 7, 18, 2, 16, 6, 7,
  ];
  return c.polygon(outline, ramp);
}

export function boot(c, x, y) {
  c.polygon([x + 6, y, x + 15, y, x + 15, y + 18, x, y + 18, x, y + 13, x + 6, y + 10], WOOD);
  c.box(x + 5, y, 11, 4, CREAM)
    .rect(x, y + 17, 15, 2, WOOD[0])
    .rect(x + 7, y + 8, 3, 2, GOLD[2]);
}

const ICONS = {
  coin: (c) =>
    hoop(c.ball(16, 16, 11, 11, GOLD), 16, 16, 8, 8, 0.84, GOLD.with(2, GOLD[0])).box(
      14,
      12,
      4,
      9,
      GOLD.with(1, GOLD[0]).with(2, GOLD[3]),
    ),
  experience: (c) => star(star(c, 15, 7, 5, GOLD), 7, 3, 5, GOLD[3]),
  "potion-small": (c) => potion(c, 7),
  "potion-large": (c) => potion(c, 10),
  pomelo(c) {
    c.ball(14, 16, 11, 11, LIME.with(3, GOLD[3]).with(2, LIME[3]).with(1, LIME[2]));
    c.rect(13, 3, 2, 3, WOOD[1])
      .ball(20, 5, 5, 2.5, LEAF)
      .part((half) => half.oval(22, 22, 8, 8, slice), LIME[0]);
  },
  herb(c) {
    c.line(13, 28, 16, 10, LEAF[1], 2);
    for (const [x, y, rx, ry] of [
      [17, 8, 4, 6],
      [9, 14, 6, 3.5],
      [23, 15, 6, 3.5],
      [8, 22, 5, 3],
      [21, 23, 5, 3],
    ]) {
      c.ball(x, y, rx, ry, LEAF).rect(x - 1, y, 3, 1, LIME[3]);
    }
  },
  ore(c) {
    c.polygon(
      [3, 22, 7, 11, 16, 5, 25, 9, 29, 21, 23, 28, 9, 28],
      STONE.with(2, STONE[1]).with(1, STONE[0]),
    );
    for (const [x, y, size] of [
      [13, 13, 4],
      [22, 18, 4],
      [12, 22, 3],
    ]) {
      c.polygon(
        [x - size, y, x, y - size, x + size, y, x, y + size],
        RED.with(3, GOLD[3]).with(2, RED[3]),
      );
    }
  },
  "sword-wood": (c) => sword(c, WOOD, WOOD),
  "sword-iron": (c) => sword(c, STEEL, GOLD),
  bow(c) {
    c.line(4, 4, 27, 27, CREAM[3]);
    const limb = [
      [3, 3],
      [13, 3],
      [20, 5],
      [24, 9],
      [26, 16],
      [26, 26],
    ];
    for (const [colour, size] of [
      [WOOD[1], 3],
      [WOOD[3], 2],
    ]) {
      limb.slice(1).forEach((to, i) => c.line(...limb[i], ...to, colour, size));
    }
    c.line(20, 5, 24, 9, RED[2], 3);
  },
  "armor-cloth": (c) =>
    shirt(c, CREAM)
      .rect(9, 21, 15, 2, LEAF[2])
      .rect(15, 9, 2, 6, WOOD[2])
      .rect(14, 11, 4, 1, WOOD[1]),
  "armor-leather"(c) {
    shirt(c, WOOD).ball(7, 9, 5, 4, WOOD).ball(25, 9, 5, 4, WOOD).rect(15, 9, 1, 20, WOOD[0]);
    c.rect(9, 21, 15, 3, WOOD[0]).box(14, 20, 4, 5, GOLD);
    for (const y of [13, 17]) c.dot(12, y, STEEL[3]).dot(19, y, STEEL[3]);
  },
  helmet(c) {
    c.ball(16, 17, 11, 11, STEEL).box(5, 18, 22, 10, STEEL).rect(10, 18, 12, 10, STEEL[0]);
    c.box(5, 15, 22, 3, GOLD).box(14, 15, 4, 9, GOLD).ball(16, 5, 3, 4, RED);
  },
  necklace(c) {
    for (let i = 0; i < 14; i++) {
      const angle = (i * Math.PI) / 7;
      c.ball(
        Math.round(16 + Math.sin(angle) * 10),
        Math.round(13 + Math.cos(angle) * 9),
        2.4,
        2.4,
        CREAM.with(3, WHITE),
      );
    }
    c.ball(16, 26, 3.5, 4, PINK);
  },
  ring: (c) =>
    hoop(c, 16, 20, 9, 9, 0.6, GOLD)
      .polygon([10, 8, 13, 4, 19, 4, 22, 8, 16, 14], RED)
      .rect(13, 6, 2, 2, WHITE),
  belt(c) {
    c.oval(16, 13, 14, 5, WOOD[0])
      .box(2, 13, 28, 8, WOOD)
      .box(10, 11, 11, 12, GOLD)
      .rect(12, 14, 6, 6, WOOD[1]);
    c.rect(15, 16, 7, 2, GOLD[3]).rect(24, 16, 1, 2, WOOD[0]).rect(27, 16, 1, 2, WOOD[0]);
  },
  shoes: (c) => c.part((far) => boot(far, 3, 4)).part((near) => boot(near, 13, 10), WOOD[0]),
  legguard(c) {
    c.polygon([8, 5, 24, 5, 26, 29, 18, 29, 16, 14, 14, 29, 6, 29], STEEL)
      .box(8, 3, 16, 4, WOOD)
      .rect(15, 4, 2, 2, GOLD[2]);
    c.part((knees) => knees.ball(11, 18, 3.5, 3, STEEL).ball(21, 18, 3.5, 3, STEEL), STEEL[0]);
  },
  amulet: (c) =>
    hoop(c, 16, 9, 8, 7, 0.75, WOOD).ball(16, 21, 9, 9, GOLD).ball(16, 21, 5.5, 5.5, WATER),
};

/** Pairs of a name and a 32x32 picture. */
export function items() {
  return Object.entries(ICONS).map(([name, draw]) => [name, new Canvas().part(draw)]);
}
