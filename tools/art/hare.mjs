// The orchard hare: sandy and long-eared. It hops where the others walk.

import { DIRT, INK, PINK, WHITE, WOOD } from "./palette.mjs";

const hop = ({ swing, lift }) => (swing > 0 ? 2 : lift[1]);
const rise = (pose) => (pose.swing < 0 ? 1 : -hop(pose));

function ears(c, y, inner) {
  for (const x of [13, 19]) c.ball(x, y, 2, 5, DIRT).rect(x - 1, y - 2, 2, 5, inner);
  return c;
}

function paws(c, y, spread) {
  c.rect(13 - spread, y, 3, 2, WHITE).rect(16 + spread, y, 3, 2, WHITE);
}

export const hare = {
  size: [32, 32],
  down(canvas, pose) {
    const y = rise(pose);
    canvas.part((c) => c.ball(16, 22 + y, 7, 4.5, DIRT).oval(16, 24 + y, 3, 2.5, WHITE));
    canvas.part((c) => paws(c, 25 - hop(pose), 2), WOOD[0]);
    canvas.part((c) => {
      ears(c, 8 + y, PINK[2])
        .ball(16, 16 + y, 6, 4.5, DIRT)
        .oval(16, 18.5 + y, 3, 2, WHITE);
      c.rect(12, 15 + y, 2, 2, INK)
        .rect(18, 15 + y, 2, 2, INK)
        .rect(15, 17 + y, 2, 1, PINK[1]);
    });
  },
  left(canvas, pose) {
    const [y, reach] = [rise(pose), pose.swing * 2];
    canvas.part((c) => c.oval(26, 20 + y, 2.5, 2.5, WHITE));
    canvas.part((c) => c.line(13, 11 + y, 16 + pose.bob, 5 + y, DIRT[0], 3));
    canvas.part((c) => {
      c.line(12, 22 + y, 11 - reach, 25 - hop(pose), DIRT[2], 2);
      c.ball(17, 21 + y, 8, 5, DIRT).ball(21, 22 + y, 4, 4, DIRT);
      c.rect(17 + reach, 25 - hop(pose), 6, 2, WHITE).rect(10 - reach, 25 - hop(pose), 3, 2, WHITE);
    });
    canvas.part((c) => {
      c.ball(12, 9 + y, 2.2, 5.5, DIRT).rect(11, 7 + y, 1, 5, PINK[2]);
      c.ball(10, 16 + y, 5.5, 4, DIRT).oval(7, 18 + y, 2.6, 1.8, WHITE);
      c.rect(8, 14 + y, 2, 2, INK).rect(4, 16 + y, 2, 1, PINK[1]);
    });
  },
  up(canvas, pose) {
    const y = rise(pose);
    canvas.part((c) => ears(c, 8 + y, DIRT[1]).ball(16, 15 + y, 5.5, 4.5, DIRT));
    canvas.part((c) => paws(c, 25 - hop(pose), 4));
    canvas.part((c) => c.ball(16, 21 + y, 7, 5, DIRT));
    canvas.part((c) => c.oval(16, 23 + y, 2.4, 2.4, WHITE), DIRT[0]);
  },
};
