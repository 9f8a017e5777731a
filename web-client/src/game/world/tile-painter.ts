import type { Rectangle } from "pixi.js";
import type { CollisionGrid, Content, TileLayer, TileMap, Tileset } from "../../sdk";
import { loadImage } from "./images";

/** Paints the part of the map inside `area`, in map coordinates. Returns whether there was anything to paint. */
export type Painter = (canvas: CanvasRenderingContext2D, area: Rectangle) => boolean;

type LoadedTileset = Tileset & { picture: HTMLImageElement };

const FLIP_HORIZONTAL = 0x8000_0000;
const FLIP_VERTICAL = 0x4000_0000;
const FLIP_DIAGONAL = 0x2000_0000;
const GID_BITS = 0x0fff_ffff;

/** One painter for what lies under the characters, and one for what hangs over them. */
export async function loadPainters(
  map: TileMap,
  grid: CollisionGrid,
  content: Content,
): Promise<{ below: Painter; above: Painter }> {
  const tilesets = await Promise.all(
    map.tilesets.map(async (tileset) => ({ ...tileset, picture: await loadImage(content.imageUrl(tileset.image)) })),
  );
  const painter = (above: boolean) =>
    layerPainter(
      map,
      tilesets,
      map.layers.filter((layer) => layer.above === above),
    );
  return { below: map.layers.length > 0 ? painter(false) : wallPainter(map, grid), above: painter(true) };
}

function layerPainter(map: TileMap, tilesets: LoadedTileset[], layers: TileLayer[]): Painter {
  // A tile larger than the grid sticks out to the right and upwards, so cells outside the area can reach into it.
  const overhang = Math.max(0, ...tilesets.flatMap(({ tileW, tileH }) => [tileW - map.tileW, tileH - map.tileH]));
  return (canvas, area) => {
    let painted = false;
    for (const layer of layers) {
      canvas.globalAlpha = layer.opacity;
      for (const [column, row] of cellsIn(map, area.clone().pad(overhang))) {
        const tile = layer.tiles[row * map.columns + column] ?? 0;
        const tileset = tilesets.findLast(({ firstGid }) => firstGid <= (tile & GID_BITS));
        if (!tileset) continue;
        paintTile(canvas, tileset, tile, column * map.tileW, (row + 1) * map.tileH);
        painted = true;
      }
    }
    return painted;
  };
}

function paintTile(
  canvas: CanvasRenderingContext2D,
  tileset: LoadedTileset,
  tile: number,
  left: number,
  bottom: number,
) {
  const { picture, firstGid, columns, tileW, tileH, margin, spacing } = tileset;
  const index = (tile & GID_BITS) - firstGid;
  const sourceX = margin + (index % columns) * (tileW + spacing);
  const sourceY = margin + Math.floor(index / columns) * (tileH + spacing);
  const [width, height] = tile & FLIP_DIAGONAL ? [tileH, tileW] : [tileW, tileH];

  canvas.save();
  canvas.translate(left + width / 2, bottom - height / 2);
  // Tiled flips diagonally first, and a canvas applies its last transform first.
  canvas.scale(tile & FLIP_HORIZONTAL ? -1 : 1, tile & FLIP_VERTICAL ? -1 : 1);
  if (tile & FLIP_DIAGONAL) canvas.transform(0, 1, 1, 0, 0, 0);
  canvas.drawImage(picture, sourceX, sourceY, tileW, tileH, -tileW / 2, -tileH / 2, tileW, tileH);
  canvas.restore();
}

/** For a map with no art: a chequered floor, against which movement shows, and the walls. */
function wallPainter(map: TileMap, grid: CollisionGrid): Painter {
  return (canvas, area) => {
    for (const [column, row] of cellsIn(map, area)) {
      const floor = (column + row) % 2 === 0 ? "#5f9552" : "#5a8e4e";
      canvas.fillStyle = grid.isOpenTile(column, row) ? floor : "#33443c";
      canvas.fillRect(column * map.tileW, row * map.tileH, map.tileW, map.tileH);
    }
    return true;
  };
}

function* cellsIn(map: TileMap, area: Rectangle): Generator<[column: number, row: number]> {
  const firstColumn = Math.max(0, Math.floor(area.left / map.tileW));
  const endColumn = Math.min(map.columns, Math.ceil(area.right / map.tileW));
  const endRow = Math.min(map.rows, Math.ceil(area.bottom / map.tileH));
  for (let row = Math.max(0, Math.floor(area.top / map.tileH)); row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) yield [column, row];
  }
}
