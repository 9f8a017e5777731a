// The orchard keeper: white-bearded, in a blue smock and an apron, with a picking pole.

import { CREAM, LEAF, SKIN, STONE, WATER, WHITE, WOOD } from "./palette.mjs";
import { pomelo } from "./trees.mjs";
import { frontFace, sideFace } from "./walk.mjs";

const HAIR = [STONE[2], STONE[3], WHITE, WHITE];

const smock = (c) => c.polygon([10, 24, 22, 24, 24, 37, 8, 37], WATER);
const cap = (c) => c.ball(16, 10, 8, 4, LEAF).rect(15, 5, 2, 2, LEAF[2]);
const arm = (c, x, y) => c.box(x, 25, 3, y - 25, WATER).box(x, y, 3, 3, SKIN);
const arms = (c, swing) => arm(arm(c, 6, 30 - swing), 23, 30 + swing);

function pole(canvas, x, y) {
  canvas.part((c) => c.rect(x - 1, y, 2, 32, WOOD[3]).box(x - 2, y + 19, 4, 3, SKIN));
  pomelo(canvas, x, y - 2, 2.8);
}

export const keeper = {
  trousers: WOOD,
  legWidth: 4,
  down(canvas, swing) {
    canvas.part((c) => arms(c, swing));
    canvas.part((c) => smock(c).box(12, 27, 8, 11, CREAM).rect(14, 32, 4, 3, CREAM[0]));
    canvas.part((c) => {
      frontFace(c.ball(16, 16, 8.5, 5, HAIR))
        .ball(16, 24, 6, 4.5, HAIR)
        .box(15, 19, 2, 2, SKIN);
      c.rect(11, 15, 3, 1, WHITE).rect(18, 15, 3, 1, WHITE).rect(15, 22, 2, 1, STONE[1]);
    });
    pole(canvas.part(cap), 4, 10 - swing);
  },
  left(canvas, swing) {
    canvas.part((c) =>
      c.polygon([12, 24, 20, 24, 22, 37, 10, 37], WATER).box(10, 27, 3, 11, CREAM),
    );
    canvas.part((c) => c.line(15, 26, 7, 29, WATER[2], 3), WATER[0]);
    canvas.part((c) =>
      sideFace(c).ball(20, 17, 4, 5, HAIR).ball(12, 24, 4.5, 4, HAIR).rect(10, 15, 4, 1, WHITE),
    );
    canvas.part((c) => cap(c).rect(7, 12, 6, 2, LEAF[1]));
    pole(canvas, 4, 10 - Math.abs(swing));
  },
  up(canvas, swing) {
    pole(canvas, 28, 10 + swing);
    canvas.part((c) => arms(c, -swing));
    canvas.part((c) => smock(c).rect(9, 31, 14, 1, CREAM[3]).box(14, 30, 4, 4, CREAM));
    canvas.part((c) => c.ball(16, 17, 8, 6.5, HAIR)).part(cap);
  },
};
