import { expect, test } from "vitest";
import { drawnGrid } from "../testing/grid";

const grid = drawnGrid(10, "....", ".#..", "....");

test.each([
  ["along an open row", 5, 5, 35, 5, true],
  ["of no length", 5, 5, 5, 5, true],
  ["through a wall", 5, 15, 35, 15, false],
  ["into a wall", 15, 5, 15, 10, false],
  ["along a wall's top edge, which is the wall's", 5, 10, 35, 10, false],
  ["along a wall's bottom edge, which is not", 5, 20, 35, 20, true],
  ["exactly through a wall's corner", 15, 25, 25, 15, false],
  ["just past a wall's corner", 16, 25, 26, 15, true],
  ["through a corner of four open tiles", 25, 5, 35, 15, true],
  ["off the right of the map", 35, 5, 40, 5, false],
  ["off the top of the map", 35, 5, 35, -1, false],
])("a line %s", (_, x1, y1, x2, y2, clear) => {
  expect(grid.isClearLine({ x: x1, y: y1 }, { x: x2, y: y2 })).toBe(clear);
  expect(grid.isClearLine({ x: x2, y: y2 }, { x: x1, y: y1 })).toBe(clear);
});

test("the nearest open place is the point itself, or the middle of a tile", () => {
  expect(grid.nearestOpen({ x: 3, y: 4 })).toEqual({ x: 3, y: 4 });
  expect(grid.nearestOpen({ x: 18, y: 14 })).toEqual({ x: 25, y: 15 });
  expect(grid.nearestOpen({ x: -500, y: 24 })).toEqual({ x: 5, y: 25 });
  expect(drawnGrid(10, "##").nearestOpen({ x: 5, y: 5 })).toBeUndefined();
});

test("a tile straight ahead beats a diagonal one that is fewer steps away", () => {
  const thick = drawnGrid(10, "####.", "#####", "#####", "###.#");
  expect(thick.nearestOpen({ x: 5, y: 5 })).toEqual({ x: 45, y: 5 });
});
