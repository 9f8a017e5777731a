// The Forager: slight, with a wide straw hat, a braid and a basket of pomelos.

import { CREAM, GOLD, LEAF, RED, SKIN, WHITE, WOOD } from "./palette.mjs";
import { pomelo } from "./trees.mjs";
import { frontFace, sideFace } from "./walk.mjs";

function hat(c, flowerX) {
  c.ball(16, 11.5, 14, 3.6, GOLD).ball(16, 7.5, 6.5, 4.5, GOLD).rect(10, 9, 12, 2, LEAF[1]);
  c.rect(flowerX - 1, 9, 3, 1, WHITE)
    .rect(flowerX, 8, 1, 3, WHITE)
    .dot(flowerX, 9, RED[2]);
}

const tunic = (c) => c.polygon([12, 24, 20, 24, 23, 36, 9, 36], LEAF).rect(11, 31, 10, 1, WOOD[0]);
const arm = (c, x, y) => c.box(x, 25, 3, y - 25, CREAM).box(x, y, 3, 3, SKIN);
const arms = (c, swing) => arm(arm(c, 8, 30 - swing * 2), 21, 30 + swing * 2);
const hair = (c) => c.ball(16, 17, 9, 7, RED);

function braid(c, x, sway) {
  c.ball(x, 22, 2, 2.5, RED)
    .ball(x + sway, 26, 2, 2.5, RED)
    .rect(x + sway - 1, 28, 2, 1, GOLD[2]);
}

function basket(canvas, left, width) {
  for (let x = left + 3; x < left + width; x += 5) pomelo(canvas, x, 24, 3);
  canvas.part((c) => {
    for (let y = 26; y < 35; y++) {
      const taper = y > 31 ? 1 : 0;
      for (let x = left + taper; x < left + width - taper; x++)
        c.dot(x, y, WOOD[((x >> 1) + y) % 2 ? 1 : 3]);
    }
    c.box(left, 26, width, 2, WOOD);
  });
}

export const forager = {
  trousers: CREAM,
  legWidth: 3,
  down(canvas, swing) {
    canvas.part((c) => arms(c, swing));
    canvas.part((c) => tunic(c).line(12, 25, 19, 31, WOOD[3]).box(17, 31, 4, 4, WOOD));
    canvas.part((c) =>
      frontFace(hair(c))
        .rect(9, 14, 14, 2, RED[2])
        .rect(9, 16, 2, 2, RED[1])
        .rect(15, 16, 2, 1, RED[1]),
    );
    canvas.part((c) => braid(c, 23, swing), RED[0]).part((c) => hat(c, 20));
  },
  left(canvas, swing) {
    basket(canvas, 20, 9);
    canvas.part((c) =>
      c.polygon([12, 24, 19, 24, 21, 36, 10, 36], LEAF).rect(11, 31, 9, 1, WOOD[0]),
    );
    canvas.part(
      (c) => c.line(14, 25, 14 + swing * 3, 29, CREAM[3], 3).box(14 + swing * 4, 31, 3, 3, SKIN),
      LEAF[0],
    );
    canvas.part((c) => sideFace(c).ball(20, 17, 4.5, 6, RED).rect(9, 14, 10, 2, RED[2]));
    canvas.part((c) => hat(c, 15));
  },
  up(canvas, swing) {
    canvas
      .part((c) => arms(c, -swing))
      .part(tunic)
      .part((c) => braid(hair(c), 8, -swing));
    basket(canvas, 11, 11);
    canvas.part((c) => hat(c, 12));
  },
};
