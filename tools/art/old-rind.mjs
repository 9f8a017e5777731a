// Old Rind: a mossy pomelo tree that walks on its roots.

import { GOLD, INK, LEAF, LIME, PINE, RED, WOOD } from "./palette.mjs";
import { clump, pomelo } from "./trees.mjs";

const BARK = [WOOD[0], WOOD[0], WOOD[1], WOOD[2]];
const CLUMPS = [
  [32, 13, 12],
  [19, 17, 11],
  [45, 17, 11],
  [11, 26, 9],
  [53, 26, 9],
  [24, 25, 10],
  [40, 25, 10],
];

function root(canvas, hip, x, y) {
  const outline = [
    hip - 4,
    58,
    hip + 4,
    58,
    x + 4,
    y - 6,
    x + 8,
    y,
    x + 3,
    y - 1,
    x,
    y,
    x - 3,
    y - 1,
    x - 8,
    y,
    x - 4,
    y - 6,
  ];
  canvas.part((c) => c.polygon(outline, BARK));
}

function moss(c, x, y, rx) {
  c.ball(x, y, rx, 2.6, LIME)
    .rect(x - 2, y + 2, 1, 3, LIME[1])
    .rect(x + 1, y + 2, 2, 2, LIME[1]);
}

function arm(canvas, shoulder, x, y) {
  canvas.part((c) => {
    c.line(shoulder - 3, 39, x - 3, y - 11, WOOD[1], 6).line(
      x - 3,
      y - 11,
      x - 3,
      y - 4,
      WOOD[1],
      6,
    );
    c.ball(x, y, 5.5, 5, WOOD);
    for (const dx of [-4, -1, 2]) c.rect(x + dx, y + 3, 2, dx === -1 ? 5 : 4, WOOD[1]);
    moss(c, x, y - 10, 4);
  });
}

function trunk(c, y) {
  c.polygon([18, 28, 46, 28, 44, 48, 46, 63 + y, 39, 67 + y, 25, 67 + y, 18, 63 + y, 20, 48], WOOD);
  c.rect(19, 28, 26, 9 + y, WOOD[0]).rect(40, 37, 3, 26, WOOD[1]);
  for (const [x, top] of [
    [22, 47],
    [26, 58],
    [32, 60],
    [37, 56],
  ])
    c.line(x, top + y, x + 1, top + y + 5, WOOD[1]);
  moss(c, 23, 60 + y, 5);
  moss(c, 41, 56 + y, 3);
  return c;
}

function eye(c, x, y, side) {
  c.polygon(
    [x + side * 5, y - 4, x - side * 4, y - 1, x - side * 3, y + 3, x + side * 4, y + 3],
    INK,
  );
  c.rect(x - 2, y - 1, 4, 3, RED[2]).rect(x - 1, y - 1, 2, 2, GOLD[3]);
}

function mouth(c, left, width, y) {
  c.rect(left, y, width, 5, INK).rect(left + 2, y - 1, width - 4, 1, INK);
  for (let x = left + 2; x < left + width - 1; x += 4) c.rect(x, y - 1, 2, 3, WOOD[3]);
}

function crown(canvas, { swing, bob }, fruit) {
  canvas.part((c) => {
    for (const [x, y, radius] of CLUMPS) clump(c, x + swing, y + bob, radius, LEAF, (20 - y) / 60);
    for (const x of [7, 12, 51, 56]) c.rect(x + swing, 32 + bob, 2, 5 + (x % 3), LIME[1]);
  }, PINE[0]);
  for (const [x, y] of fruit) pomelo(canvas, x + swing, y + bob);
}

function upright(canvas, { swing, lift, bob }, details) {
  root(canvas, 25, 22, 75 - lift[0]);
  root(canvas, 39, 42, 75 - lift[1]);
  arm(canvas, 20, 9, 57 - swing * 2);
  arm(canvas, 44, 55, 57 + swing * 2);
  canvas.part((c) => details(trunk(c, bob), bob));
}

export const oldRind = {
  size: [64, 80],
  down(canvas, pose) {
    upright(canvas, pose, (c, y) => {
      eye(c, 26, 43 + y, -1);
      eye(c, 38, 43 + y, 1);
      mouth(c, 25, 14, 51 + y);
    });
    crown(canvas, pose, [
      [27, 10],
      [45, 16],
      [14, 24],
      [33, 24],
      [52, 28],
    ]);
  },
  left(canvas, pose) {
    const { swing, lift, bob } = pose;
    arm(canvas, 26, 12 - swing * 2, 56);
    const stride = swing ? swing * 9 : -4;
    root(canvas, 32, 32 + stride, 75 - lift[0]);
    root(canvas, 32, 32 - stride, 75 - lift[1]);
    canvas.part((c) => {
      trunk(c, bob).polygon([21, 42 + bob, 14, 48 + bob, 21, 49 + bob], WOOD);
      eye(c, 25, 43 + bob, 1);
      mouth(c, 20, 9, 52 + bob);
    });
    arm(canvas, 39, 39 + swing * 4, 58);
    crown(canvas, pose, [
      [36, 9],
      [18, 16],
      [28, 26],
      [47, 23],
    ]);
  },
  up(canvas, pose) {
    upright(canvas, pose, (c, y) => {
      c.oval(34, 50 + y, 3.5, 4.5, WOOD[3]).oval(34, 50 + y, 2, 3, WOOD[0]);
      moss(c, 27, 41 + y, 6);
    });
    crown(canvas, pose, [
      [38, 11],
      [20, 15],
      [11, 28],
      [29, 27],
      [48, 24],
    ]);
  },
};
