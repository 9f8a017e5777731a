import { Rectangle } from "pixi.js";
import { clamp, type Position } from "../../sdk";

/** The zoom aims to show about as much map as a square of this side, in map pixels. */
const TARGET_SIDE = 600;

/** Which part of the map is on the screen. Screen coordinates are CSS pixels. */
export class Camera {
  /** In map pixels. */
  readonly view = new Rectangle();
  /** Screen pixels per map pixel. */
  zoom = 1;
  /** Device pixels per map pixel: a whole number, or pixel art would shimmer and tiles show seams. */
  #density = 1;

  constructor(private readonly map: { width: number; height: number }) {}

  resize(width: number, height: number, pixelRatio: number): void {
    const wanted = Math.max(1.2, Math.sqrt(width * height) / TARGET_SIDE);
    this.#density = Math.max(1, Math.round(wanted * pixelRatio));
    this.zoom = this.#density / pixelRatio;
    this.view.width = width / this.zoom;
    this.view.height = height / this.zoom;
  }

  /** `target` must be snapped, so that it keeps still on the screen while the map slides. */
  follow(target: Position): void {
    const { x, y } = this.snap({
      x: edge(target.x, this.view.width, this.map.width),
      y: edge(target.y, this.view.height, this.map.height),
    });
    this.view.x = x;
    this.view.y = y;
  }

  /** The nearest position that falls on a device pixel. */
  snap({ x, y }: Position): Position {
    return { x: Math.round(x * this.#density) / this.#density, y: Math.round(y * this.#density) / this.#density };
  }

  toMap({ x, y }: Position): Position {
    return { x: this.view.x + x / this.zoom, y: this.view.y + y / this.zoom };
  }

  toScreen({ x, y }: Position): Position {
    return { x: (x - this.view.x) * this.zoom, y: (y - this.view.y) * this.zoom };
  }
}

/** Where the view starts on one axis. It stops at the map's borders, and centres a map smaller than itself. */
function edge(target: number, view: number, map: number): number {
  return view >= map ? (map - view) / 2 : clamp(target - Math.floor(view / 2), 0, map - view);
}
