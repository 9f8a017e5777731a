import { expect, test } from "vitest";
import { Journey } from "../../sdk";
import { Glide } from "./glide";

const eastFrom = (x: number) =>
  new Journey(
    [
      { x, y: 0 },
      { x: 5000, y: 0 },
    ],
    240,
    0,
  );

test("a small setback slows a walker down without turning it round, and then is gone", () => {
  const glide = new Glide();
  const corrected = eastFrom(70);
  let x = glide.poseAt(eastFrom(100), 0).x;
  for (let time = 16; time <= 1600; time += 16) {
    const next = glide.poseAt(corrected, time).x;
    expect(next).toBeGreaterThan(x);
    x = next;
  }
  expect(x).toBeCloseTo(corrected.poseAt(1600).x);
});

test("a long way is not glided", () => {
  const glide = new Glide();
  glide.poseAt(eastFrom(0), 0);
  expect(glide.poseAt(eastFrom(1000), 0).x).toBe(1000);
});
