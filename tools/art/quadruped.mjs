// Legs for four-footed beasts in a 48x48 frame.

/** From the side. Diagonal pairs move together, and the far pair is darker. */
export function sideLegs(canvas, { swing, lift }, { hips, top, width, coat, foot }) {
  for (const near of [0, 1]) {
    hips.forEach((hip, i) => {
      const pair = (i + near) % 2;
      const from = hip + (near ? 2 : -2);
      const [x, y] = [from + swing * (pair ? 3 : -3), 41 - (swing ? 0 : lift[pair] * 2)];
      canvas.part((c) =>
        c.line(from, top, x, y - width + 1, coat[near], width).rect(x - 1, y, width + 1, 2, foot),
      );
    });
  }
}

/** The nearer two, from the front or from behind. */
export function endLegs(canvas, { lift }, { gap, top, width, coat, foot }) {
  [24 - gap - width, 24 + gap].forEach((x, i) => {
    const y = 41 - lift[i];
    canvas.part((c) => c.rect(x, top, width, y - top, coat[1]).rect(x, y, width, 2, foot));
  });
}
