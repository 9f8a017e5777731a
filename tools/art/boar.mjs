// The boar: a brown barrel with a bristling back and white tusks.

import { INK, PINK, RED, STONE, WHITE, WOOD } from "./palette.mjs";
import { endLegs, sideLegs } from "./quadruped.mjs";

const HIDE = [WOOD[0], WOOD[1], WOOD[1], WOOD[2]];
const FACE = [WOOD[1], WOOD[1], WOOD[2], WOOD[3]];
const LEGS = { hips: [17, 33], gap: 3, top: 33, width: 4, coat: WOOD, foot: STONE[0] };

function ears(c, y) {
  c.polygon([13, y, 21, y + 3, 16, y + 8], FACE).polygon([35, y, 27, y + 3, 32, y + 8], FACE);
  return c;
}

function ridge(c, top, bottom) {
  for (let y = top; y < bottom; y += 4) c.polygon([24, y - 3, 27, y + 3, 21, y + 3], WOOD[0]);
}

export const boar = {
  size: [48, 48],
  down(canvas, pose) {
    const y = pose.bob;
    endLegs(canvas, pose, LEGS);
    canvas.part((c) => ridge(c.ball(24, 26 + y, 12, 11, HIDE), 14 + y, 22 + y));
    canvas.part((c) => {
      ears(c, 18 + y).ball(24, 30 + y, 9, 8, FACE);
      for (const x of [19, 27]) c.rect(x, 28 + y, 2, 2, INK).dot(x, 29 + y, RED[2]);
      c.line(18, 26 + y, 21, 28 + y, INK).line(29, 26 + y, 26, 28 + y, INK);
    });
    canvas.part((c) => {
      c.ball(24, 34.5 + y, 4.5, 3, PINK)
        .rect(22, 34 + y, 1, 2, INK)
        .rect(25, 34 + y, 1, 2, INK);
      c.line(17, 35 + y, 15, 32 + y, WHITE, 2).line(29, 35 + y, 31, 32 + y, WHITE, 2);
      c.dot(15, 31 + y, WHITE).dot(32, 31 + y, WHITE);
    }, WOOD[0]);
  },
  left(canvas, pose) {
    const y = pose.bob;
    sideLegs(canvas, pose, LEGS);
    canvas.part((c) => {
      c.line(40, 25 + y, 44, 22 + y + pose.swing, WOOD[2]).rect(
        44,
        21 + y + pose.swing,
        2,
        2,
        WOOD[0],
      );
      for (let i = 0; i < 5; i++) {
        const [x, top] = [15 + i * 4, 12 + Math.abs(i - 1) + y];
        c.polygon([x - 2, top + 8, x + 4, top, x + 5, top + 8], WOOD[0]);
      }
      c.ball(31, 28 + y, 10.5, 9, HIDE).ball(23, 27 + y, 11, 10, HIDE);
      for (const [x, top] of [
        [26, 24],
        [30, 29],
        [35, 26],
      ])
        c.line(x, top + y, x + 2, top + y + 1, WOOD[0]);
    });
    canvas.part((c) => {
      c.polygon([4, 29 + y, 11, 24 + y, 14, 36 + y, 4, 35 + y], FACE).ball(
        14,
        29 + y,
        7,
        7.5,
        FACE,
      );
      c.polygon([14, 23 + y, 19, 17 + y, 20, 25 + y], FACE).box(2, 29 + y, 3, 6, PINK);
      c.rect(10, 27 + y, 2, 2, INK)
        .dot(11, 28 + y, RED[2])
        .line(10, 27 + y, 13, 25 + y, INK);
    });
    canvas.part(
      (c) => c.line(9, 34 + y, 7, 32 + y, WHITE, 2).rect(7, 30 + y, 1, 2, WHITE),
      WOOD[0],
    );
  },
  up(canvas, pose) {
    const y = pose.bob;
    endLegs(canvas, pose, LEGS);
    canvas.part((c) => ears(c, 11 + y).ball(24, 20 + y, 8, 7, FACE));
    canvas.part((c) => ridge(c.ball(24, 27 + y, 12, 11, HIDE), 14 + y, 26 + y));
    canvas.part((c) => c.line(23, 31 + y, 23 + pose.swing * 2, 35 + y, WOOD[3], 2), WOOD[0]);
  },
};
