// The walk cycle, and the body parts that all heroes share.

import { Canvas, grid } from "./canvas.mjs";
import { INK, PINK, SKIN, WHITE, WOOD } from "./palette.mjs";

/** Standing, then stride, pass, stride, pass. `lift` says which foot is off the ground. */
const POSES = [
  { swing: 0, lift: [0, 0], bob: 0 },
  { swing: 1, lift: [0, 3], bob: 1 },
  { swing: 0, lift: [0, 1], bob: 0 },
  { swing: -1, lift: [3, 0], bob: 1 },
  { swing: 0, lift: [1, 0], bob: 0 },
];

function legs(canvas, facing, { swing, lift }, { trousers, legWidth }) {
  for (const i of [0, 1]) {
    canvas.part((c) => {
      if (facing === "left") {
        const x = 14 + (i ? -4 : 4) * swing;
        const y = 40 - (swing ? Math.sign(lift[1 - i]) : lift[i] * 2);
        c.line(14, 33, x, y - 2, trousers[1 + i], 4).box(x - 2, y, 6, 3, WOOD);
      } else {
        const x = i ? 17 : 15 - legWidth;
        c.box(x, 33, legWidth, 7 - lift[i], trousers).box(x, 40 - lift[i], legWidth, 3, WOOD);
      }
    });
  }
}

export function frontFace(c) {
  c.oval(16, 17.5, 7.5, 6.5, (u, v) => SKIN[u * 0.5 + v > 0.95 ? 1 : 2]);
  for (const x of [12, 18]) c.rect(x, 17, 2, 3, INK).dot(x, 17, WHITE);
  return c.rect(10, 20, 2, 1, PINK[2]).rect(20, 20, 2, 1, PINK[2]).rect(15, 21, 2, 1, PINK[1]);
}

export function sideFace(c) {
  c.oval(15.5, 18, 7.4, 6, (u, v) => SKIN[u * 0.5 + v > 0.95 ? 1 : 2]);
  return c.rect(11, 17, 2, 3, INK).dot(12, 17, WHITE).rect(13, 20, 2, 1, PINK[2]);
}

/** A figure draws a pose in `down`, `left` and `up`. Right is left in a mirror. */
export function figureSheet(figure) {
  const row = (facing) =>
    POSES.map((pose) => {
      const frame = new Canvas(...figure.size);
      figure[facing](frame, pose);
      return frame;
    });
  const left = row("left");
  return grid([...row("down"), ...left, ...left.map((frame) => frame.mirrored()), ...row("up")], 5);
}

/** A hero draws all but its legs, in `down`, `left` and `up`. */
export function walkSheet(hero) {
  const size = [32, 48];
  const view = (facing) => (frame, pose) => {
    const body = new Canvas(...size);
    legs(frame, facing, pose, hero);
    hero[facing](body, pose.swing);
    frame.paste(body, 0, pose.bob);
  };
  return figureSheet({ size, down: view("down"), left: view("left"), up: view("up") });
}
