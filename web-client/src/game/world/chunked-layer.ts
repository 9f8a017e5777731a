import { CanvasSource, Container, Rectangle, Sprite, Texture } from "pixi.js";
import type { Painter } from "./tile-painter";

const CHUNK_SIDE = 256;

interface Chunk {
  area: Rectangle;
  /** Absent where there is nothing to draw. */
  sprite?: Sprite;
}

/** Keeps a painter's picture as textures around the view only, so that its cost does not depend on the map's size. */
export class ChunkedLayer extends Container {
  readonly #chunks = new Map<string, Chunk>();

  constructor(private readonly paint: Painter) {
    super();
  }

  cover(view: Rectangle): void {
    for (let row = Math.floor(view.top / CHUNK_SIDE); row * CHUNK_SIDE < view.bottom; row++) {
      for (let column = Math.floor(view.left / CHUNK_SIDE); column * CHUNK_SIDE < view.right; column++) {
        const key = `${column},${row}`;
        if (!this.#chunks.has(key)) this.#chunks.set(key, this.#bake(column, row));
      }
    }
    // The margin saves repainting when the hero paces to and fro.
    const kept = view.clone().pad(CHUNK_SIDE);
    for (const [key, chunk] of this.#chunks) {
      if (!kept.intersects(chunk.area)) this.#drop(key);
    }
  }

  override destroy(): void {
    for (const key of this.#chunks.keys()) this.#drop(key);
    super.destroy();
  }

  #bake(column: number, row: number): Chunk {
    const area = new Rectangle(column * CHUNK_SIDE, row * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE);
    const canvas = Object.assign(document.createElement("canvas"), { width: CHUNK_SIDE, height: CHUNK_SIDE });
    const context = canvas.getContext("2d");
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    context.imageSmoothingEnabled = false;
    context.translate(-area.x, -area.y);
    if (!this.paint(context, area)) return { area };

    const texture = new Texture({ source: new CanvasSource({ resource: canvas, scaleMode: "nearest" }) });
    return { area, sprite: this.addChild(new Sprite({ texture, x: area.x, y: area.y })) };
  }

  #drop(key: string): void {
    this.#chunks.get(key)?.sprite?.destroy({ texture: true, textureSource: true });
    this.#chunks.delete(key);
  }
}
