import { clamp, distance, type Position } from "./geometry";

export interface GridLayout {
  /** In pixels. */
  width: number;
  height: number;
  tileW: number;
  tileH: number;
  /** The runs of blocked rows in each column. */
  weightMap: readonly { collisions?: readonly { start: number; length: number }[] }[];
}

/** The map's walls, under the same rules by which the server checks a path. */
export class CollisionGrid {
  readonly #tileW: number;
  readonly #tileH: number;
  readonly #columns: number;
  readonly #rows: number;
  /** Column by column. */
  readonly #blocked: Uint8Array;

  constructor({ width, height, tileW, tileH, weightMap }: GridLayout) {
    this.#tileW = tileW;
    this.#tileH = tileH;
    this.#columns = Math.ceil(width / tileW);
    this.#rows = Math.ceil(height / tileH);
    this.#blocked = new Uint8Array(this.#columns * this.#rows);
    weightMap.forEach(({ collisions = [] }, column) => {
      const top = column * this.#rows;
      for (const { start, length } of collisions) this.#blocked.fill(1, top + start, top + start + length);
    });
  }

  /** Tiles beyond the edge are not open. */
  isOpenTile(column: number, row: number): boolean {
    return row >= 0 && row < this.#rows && this.#blocked[column * this.#rows + row] === 0;
  }

  /** Whether a straight walk between two whole-pixel points touches only open tiles. */
  isClearLine(from: Position, to: Position): boolean {
    let [column, row] = this.#tileAt(from);
    const [lastColumn, lastRow] = this.#tileAt(to);
    const [stepX, stepY] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];

    while (this.isOpenTile(column, row)) {
      if (column === lastColumn && row === lastRow) return true;
      // Which border comes first? Cross-multiplied, so that a corner is an exact tie.
      const gapX = Math.abs((column + Math.max(stepX, 0)) * this.#tileW - from.x);
      const gapY = Math.abs((row + Math.max(stepY, 0)) * this.#tileH - from.y);
      const columnDue = column === lastColumn ? Infinity : gapX * Math.abs(to.y - from.y);
      const rowDue = row === lastRow ? Infinity : gapY * Math.abs(to.x - from.x);
      const throughCorner = columnDue === rowDue;
      if (throughCorner && !(this.isOpenTile(column + stepX, row) && this.isOpenTile(column, row + stepY))) break;
      if (columnDue <= rowDue) column += stepX;
      if (rowDue <= columnDue) row += stepY;
    }
    return false;
  }

  /** `point` itself if one can stand there, or else the middle of the nearest open tile. */
  nearestOpen(point: Position): Position | undefined {
    const [pointColumn, pointRow] = this.#tileAt(point);
    if (this.isOpenTile(pointColumn, pointRow)) return point;

    const column = clamp(pointColumn, 0, this.#columns - 1);
    const row = clamp(pointRow, 0, this.#rows - 1);
    let nearest: Position | undefined;
    let gap = Infinity;
    for (let radius = 0; radius < Math.max(this.#columns, this.#rows); radius++) {
      // A later ring's side can be nearer than this ring's corner, so the first find does not end the search.
      if ((radius - 1) * Math.min(this.#tileW, this.#tileH) > gap) break;
      for (const tile of ring(column, row, radius)) {
        const middle = this.#middleOf(...tile);
        if (this.isOpenTile(...tile) && distance(point, middle) < gap) {
          nearest = middle;
          gap = distance(point, middle);
        }
      }
    }
    return nearest;
  }

  #tileAt({ x, y }: Position): [column: number, row: number] {
    return [Math.floor(x / this.#tileW), Math.floor(y / this.#tileH)];
  }

  #middleOf(column: number, row: number): Position {
    return { x: Math.floor((column + 0.5) * this.#tileW), y: Math.floor((row + 0.5) * this.#tileH) };
  }
}

function* ring(column: number, row: number, radius: number): Generator<[column: number, row: number]> {
  for (let along = -radius; along <= radius; along++) {
    yield [column + along, row - radius];
    yield [column + along, row + radius];
    yield [column - radius, row + along];
    yield [column + radius, row + along];
  }
}
