// Icons for skills and skill points.

import { Canvas } from "./canvas.mjs";
import { boot, hoop, star, sword } from "./items.mjs";
import { CREAM, GOLD, LEAF, LIME, PINK, RED, STEEL, WATER, WHITE, WOOD } from "./palette.mjs";
import { slice } from "./props.mjs";

const cross = (c, x, y, arm, colour) =>
  c.rect(x - arm, y - 1, arm * 2, 2, colour).rect(x - 1, y - arm, 2, arm * 2, colour);

const ICONS = {
  point(c) {
    c.polygon([16, 1, 31, 16, 16, 31, 1, 16], WATER);
    c.part(
      (arrow) => arrow.polygon([16, 7, 24, 16, 19, 16, 19, 23, 13, 23, 13, 16, 8, 16], GOLD),
      WATER[0],
    );
  },
  strike: (c) =>
    star(star(c, 15, 9, 8, RED[2]), 10, 6, 8, GOLD[3]).part((blade) => sword(blade, STEEL, GOLD)),
  cleave(c) {
    c.oval(16, 18, 15, 12, (u, v) => {
      const inset = Math.hypot(u - 0.22, v + 0.32);
      return inset > 0.8 && (inset > 1.18 ? WHITE : inset > 1 ? GOLD[2] : RED[2]);
    });
    c.part((blade) => {
      blade.polygon([12, 18, 13, 12, 22, 5, 26, 9, 18, 17], STEEL).line(14, 15, 23, 7, STEEL[3]);
      blade.line(25, 5, 28, 2, WOOD[2], 2).line(20, 3, 27, 10, GOLD[2], 2);
    });
  },
  bash(c) {
    c.paste(star(star(new Canvas(), 11, 6, 8, GOLD[2]), 7, 4, 8, WHITE), 4, -5);
    c.part((shield) => {
      shield.ball(13, 19, 11, 11, GOLD).oval(13, 19, 8.5, 8.5, PINK[1]);
      cross(shield, 13, 19, 8, CREAM[3]).ball(13, 19, 3, 3, STEEL);
    });
  },
  "second-wind"(c) {
    c.polygon([3, 15, 29, 15, 16, 30], RED[2])
      .ball(10, 12, 7.5, 7.5, RED)
      .ball(22, 12, 7.5, 7.5, RED);
    c.oval(16, 17, 9, 6, RED[2]).part(
      (plus) => plus.rect(10, 14, 12, 4, LIME[3]).rect(14, 10, 4, 12, LIME[3]),
      LEAF[0],
    );
  },
  rind(c) {
    c.polygon([3, 5, 16, 2, 29, 5, 28, 19, 23, 26, 16, 31, 9, 26, 4, 19], LIME);
    c.polygon([7, 8, 16, 6, 25, 8, 24, 18, 16, 26, 8, 18], CREAM[3]);
    c.polygon([10, 10, 16, 9, 22, 10, 21, 17, 16, 22, 11, 17], PINK);
    c.rect(15, 9, 1, 13, CREAM[3]).rect(10, 14, 12, 1, CREAM[3]);
  },
  dart(c) {
    c.line(8, 22, 21, 9, WOOD[3], 2).polygon([18, 9, 30, 2, 23, 14], STEEL);
    c.polygon([2, 21, 5, 20, 5, 17, 8, 17, 9, 14, 14, 17, 8, 24], LEAF[3]);
    c.polygon([11, 30, 12, 27, 15, 27, 15, 24, 18, 23, 15, 18, 8, 24], LEAF[3]).line(
      4,
      27,
      15,
      16,
      LIME[3],
    );
    c.ball(26, 19, 2, 3, LIME).ball(24, 26, 1.6, 2, LIME);
  },
  "aimed-shot"(c) {
    c.oval(18, 14, 12, 12, (u, v) => (Math.floor(Math.hypot(u, v) * 3.6) % 2 ? RED[2] : WHITE));
    hoop(c, 18, 14, 12, 12, 0.84, RED).oval(18, 14, 3, 3, RED[1]);
    c.part((arrow) => {
      arrow
        .polygon([1, 26, 6, 21, 11, 21, 11, 26, 6, 31, 6, 26], WATER)
        .line(5, 25, 17, 13, WOOD[3], 2);
    });
  },
  lob(c) {
    c.line(2, 27, 3, 20, WHITE, 2).line(4, 15, 7, 10, WHITE, 2).line(8, 28, 9, 24, WATER[3], 2);
    c.ball(20, 15, 10, 10, GOLD.with(0, LIME[2]))
      .ball(25, 4, 4, 2, LEAF)
      .rect(20, 3, 2, 3, WOOD[1]);
    c.part((half) => half.oval(23, 24, 6, 6, slice), LIME[0]);
  },
  "light-feet"(c) {
    boot(c, 3, 10);
    c.part((wing) => {
      wing.polygon(
        [14, 20, 17, 9, 30, 2, 29, 9, 25, 11, 29, 12, 26, 16, 22, 17, 25, 19, 19, 22],
        WHITE,
      );
      wing.line(17, 17, 25, 9, WATER[3]).line(18, 19, 24, 15, WATER[3]);
    });
  },
};

/** Pairs of a name and a 32x32 picture. */
export function skills() {
  return Object.entries(ICONS).map(([name, draw]) => [name, new Canvas().part(draw)]);
}
