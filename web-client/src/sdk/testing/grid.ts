import { CollisionGrid } from "../scene/collision-grid";

/** A grid of square tiles from a drawing, in which `#` is a wall. */
export function drawnGrid(tileSize: number, ...rows: string[]): CollisionGrid {
  const columns = rows[0]?.length ?? 0;
  return new CollisionGrid({
    width: columns * tileSize,
    height: rows.length * tileSize,
    tileW: tileSize,
    tileH: tileSize,
    weightMap: Array.from({ length: columns }, (_, column) => ({
      collisions: rows.flatMap((row, start) => (row[column] === "#" ? [{ start, length: 1 }] : [])),
    })),
  });
}
