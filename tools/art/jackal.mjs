// The jackal: lean and rusty, with tall ears and a dark saddle.

import { CREAM, GOLD, INK, RED, STONE, WOOD } from "./palette.mjs";
import { endLegs, sideLegs } from "./quadruped.mjs";

const COAT = [WOOD[1], GOLD[0], RED[3], RED[3]];
const LEGS = { hips: [18, 32], gap: 2, top: 31, width: 2, coat: COAT, foot: CREAM[3] };

function head(c, y, inner) {
  for (const side of [-1, 1]) {
    c.polygon([24 + side * 7, y - 12, 24 + side, y - 4, 24 + side * 7, y], COAT);
    c.polygon([24 + side * 6, y - 9, 24 + side * 3, y - 4, 24 + side * 6, y - 3], inner);
  }
  return c
    .ball(24, y, 6.5, 5.5, COAT)
    .polygon([15, y + 2, 24, y - 3, 33, y + 2, 24, y + 6], COAT[2]);
}

const tail = (c, x, y, tip) => c.ball(x, y, 3, 6, COAT).oval(x, y + tip, 2.4, 2.6, STONE[0]);

export const jackal = {
  size: [48, 48],
  down(canvas, pose) {
    const y = pose.bob;
    canvas.part((c) => tail(c, 31 + pose.swing, 28, -4));
    endLegs(canvas, pose, LEGS);
    canvas.part((c) => c.ball(24, 29 + y, 6.5, 7, COAT).oval(24, 31 + y, 3, 5, CREAM[3]));
    canvas.part((c) => {
      head(c, 22 + y, WOOD[0])
        .oval(24, 26.5 + y, 3, 3.5, CREAM[3])
        .rect(23, 26 + y, 2, 2, INK);
      c.line(19, 20 + y, 22, 22 + y, INK).line(28, 20 + y, 25, 22 + y, INK);
      c.rect(20, 22 + y, 2, 1, GOLD[3]).rect(26, 22 + y, 2, 1, GOLD[3]);
    });
  },
  left(canvas, pose) {
    const y = pose.bob;
    canvas.part((c) => {
      const tip = 33 - pose.swing * 2;
      c.line(35, 25 + y, 41, tip - 3, COAT[2], 4).oval(44, tip + 1, 2.6, 2.6, STONE[0]);
    });
    sideLegs(canvas, pose, LEGS);
    canvas.part((c) => {
      c.ball(26, 27.5 + y, 11, 4.5, COAT)
        .ball(33, 29 + y, 4.5, 5.5, COAT)
        .ball(19, 27 + y, 6, 7, COAT);
      c.oval(27, 24.5 + y, 9, 3, STONE[0]).oval(15.5, 28 + y, 2.5, 4.5, CREAM[3]);
      for (const x of [22, 26, 30]) c.rect(x, 23 + y + (x % 4) / 2, 2, 1, STONE[2]);
    });
    canvas.part((c) => c.polygon([10, 18 + y, 11, 9 + y, 15, 17 + y], COAT[1]));
    canvas.part((c) => {
      c.polygon([13, 17 + y, 18, 8 + y, 20, 19 + y], COAT).rect(17, 13 + y, 1, 4, WOOD[0]);
      c.ball(14, 20.5 + y, 6, 5, COAT).polygon(
        [3, 21 + y, 11, 18 + y, 13, 25 + y, 4, 24 + y],
        COAT[2],
      );
      c.rect(5, 23 + y, 9, 2, CREAM[3]).rect(3, 21 + y, 2, 2, INK);
      c.line(10, 19 + y, 13, 18 + y, INK)
        .rect(11, 20 + y, 2, 1, GOLD[3])
        .dot(10, 20 + y, INK);
    });
  },
  up(canvas, pose) {
    const y = pose.bob;
    endLegs(canvas, pose, { ...LEGS, gap: 3 });
    canvas.part((c) => head(c, 19 + y, COAT[1]));
    canvas.part((c) => c.ball(24, 29 + y, 6.5, 7.5, COAT).oval(24, 26 + y, 4.5, 4.5, STONE[0]));
    canvas.part((c) => tail(c, 24 + pose.swing * 2, 34 + y, 4), WOOD[0]);
  },
};
