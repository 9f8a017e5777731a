// The Warden: broad and armoured, with a plume and a shield painted like a cut pomelo.

import { CREAM, GOLD, LIME, PINK, RED, SKIN, STEEL, WOOD } from "./palette.mjs";
import { frontFace, sideFace } from "./walk.mjs";

function shield(c, x, y, rx) {
  c.ball(x, y, rx, 6.5, GOLD).oval(x, y, rx - 1.6, 4.8, PINK[1]);
  const [left, top] = [Math.floor(x), Math.floor(y)];
  c.line(left, top - 4, left, top + 4, CREAM[3]);
  c.line(left - 3, top, left + 3, top, CREAM[3]);
}

function sword(c, x, y) {
  c.rect(x, y - 15, 1, 13, STEEL[3]).rect(x + 1, y - 14, 1, 12, STEEL[2]);
  c.rect(x - 2, y - 3, 6, 2, GOLD[2]).ball(x + 1, y + 1, 2.2, 2.2, SKIN);
}

function torso(c) {
  c.box(9, 24, 14, 12, STEEL).box(11, 24, 10, 13, RED).rect(9, 32, 14, 2, WOOD[0]);
  c.rect(15, 32, 2, 2, GOLD[2]).ball(16, 28, 2, 2, GOLD);
}

const pauldrons = (c) => c.ball(8, 26, 4, 3.5, STEEL).ball(24, 26, 4, 3.5, STEEL);
const plume = (c) => c.ball(16, 5, 3, 4, RED);

function helmet(c) {
  c.oval(
    16,
    15,
    9,
    9,
    (u, v) => v < 0 && STEEL[u > 0.45 ? 1 : Math.hypot(u + 0.35, v + 0.6) < 0.25 ? 3 : 2],
  );
  return c.box(7, 13, 18, 2, GOLD);
}

export const warden = {
  trousers: STEEL,
  legWidth: 5,
  down(canvas, swing) {
    canvas
      .part((c) => c.polygon([8, 24, 24, 24, 26, 35, 6, 35], RED[0]))
      .part(torso)
      .part(pauldrons);
    canvas.part((c) =>
      helmet(frontFace(c).rect(10, 15, 12, 1, WOOD[1]))
        .box(7, 15, 3, 6, STEEL)
        .box(22, 15, 3, 6, STEEL),
    );
    canvas
      .part(plume)
      .part((c) => sword(c, 3, 32 - swing))
      .part((c) => shield(c, 25.5, 32.5 + swing, 5.5));
  },
  left(canvas, swing) {
    canvas.part((c) => sword(c, 4 + Math.max(swing, 0), 31));
    canvas.part((c) => c.polygon([17, 23, 22, 23, 27 + Math.abs(swing) * 2, 37, 19, 38], RED));
    canvas.part((c) =>
      c
        .box(6 + swing, 29, 6, 3, STEEL)
        .box(10, 24, 11, 12, RED)
        .rect(10, 32, 11, 2, WOOD[0]),
    );
    canvas.part((c) => helmet(sideFace(c).rect(9, 15, 8, 1, WOOD[1])).box(17, 15, 8, 7, STEEL));
    canvas.part((c) => c.ball(19, 4.5, 6, 3.5, RED).ball(25, 8 + swing, 3, 4, RED));
    canvas.part((c) => c.ball(17, 26, 4, 3, STEEL)).part((c) => shield(c, 16.5 - swing, 31.5, 5.5));
  },
  up(canvas, swing) {
    canvas
      .part((c) => sword(c, 27, 31 + swing))
      .part((c) => c.ball(6, 31 - swing, 5, 6.5, WOOD))
      .part(pauldrons);
    canvas.part((c) => {
      c.polygon([10, 23, 22, 23, 24 + swing, 37, 8 + swing, 37], RED).rect(
        9 + swing,
        36,
        15,
        1,
        GOLD[1],
      );
      c.ball(16, 30, 3, 3, GOLD).rect(16, 26, 3, 1, LIME[3]);
    });
    canvas
      .part((c) => helmet(c.ball(16, 16, 9, 7, STEEL)))
      .part((c) => plume(c).ball(16 + swing, 10, 2.5, 5, RED));
  },
};
