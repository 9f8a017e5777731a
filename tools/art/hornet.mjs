// The hornet: it hovers, so its walk is a wingbeat, and its sting hangs where feet would be.

import { GOLD, INK, RED, STEEL, WATER, WHITE, WOOD } from "./palette.mjs";

function wing(canvas, x, y, rx, ry) {
  canvas.part((c) => c.oval(x, y, rx, ry, (u, v) => (u + v < 0 ? WHITE : WATER[3])), STEEL[1]);
}

function wings(canvas, { bob }) {
  for (const side of [-1, 1]) {
    wing(canvas, 16 + side * 7, 15 + bob, 3.5, 2);
    wing(canvas, 16 + side * 9, 9 + bob * 3, 5.5, 3.5 - bob);
  }
}

function abdomen(canvas, cx, cy, slant) {
  canvas.part((c) => {
    c.line(cx, cy, cx + slant * 6, cy + 7 - slant, WHITE);
    c.oval(cx, cy, 4.5 + slant, 5.5 - slant / 2, (u, v, x, y) =>
      (y - cy + (x - cx) * slant + 60) % (4 + slant) < 2 - (1 - slant)
        ? WOOD[0]
        : GOLD[u + v > 0.5 ? 1 : 2],
    );
  });
}

function head(c, y) {
  c.line(14, y - 3, 12, y - 6, WOOD[2]).line(17, y - 3, 19, y - 6, WOOD[2]);
  return c.ball(16, y, 5, 4, GOLD);
}

export const hornet = {
  size: [32, 32],
  down(canvas, pose) {
    const y = -pose.bob;
    wings(canvas, pose);
    abdomen(canvas, 16, 20 + y, 0);
    canvas.part((c) => c.ball(16, 14 + y, 4, 2.5, WOOD));
    canvas.part((c) => {
      head(c, 10 + y).rect(15, 13 + y, 2, 1, WOOD[0]);
      for (const x of [12, 18]) c.rect(x, 9 + y, 2, 3, RED[0]).dot(x, 9 + y, RED[3]);
    });
  },
  left(canvas, pose) {
    const y = -pose.bob;
    wing(canvas, 21 + pose.bob, 9 + pose.bob * 2, 5.5, 2.5);
    abdomen(canvas, 20, 20 + y, 1);
    for (const x of [12, 14]) canvas.line(x, 17 + y, x - 2 + pose.swing, 22 + y, INK);
    canvas.part((c) => c.ball(14, 14 + y, 4, 4, WOOD));
    canvas.part((c) => {
      c.line(7, 9 + y, 4, 6 + y, WOOD[2]).ball(8, 13 + y, 4, 4, GOLD);
      c.rect(6, 12 + y, 2, 3, RED[0]).dot(6, 12 + y, RED[3]);
    });
    wing(canvas, 17 + pose.bob * 2, 7 + pose.bob * 2, 3 + pose.bob * 2, 5 - pose.bob * 2);
  },
  up(canvas, pose) {
    const y = -pose.bob;
    canvas.part((c) => head(c, 9 + y));
    wings(canvas, pose);
    canvas.part((c) => c.ball(16, 13 + y, 4, 3.5, WOOD));
    abdomen(canvas, 16, 20 + y, 0);
  },
};
