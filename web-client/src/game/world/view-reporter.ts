import type { Rectangle } from "pixi.js";
import type { Position } from "../../sdk";

/** `changeView` is a costly request, so sizes go up in steps, and not on every frame of a resize. */
const SIZE_STEP = 100;
const SHORTEST_GAP_MS = 500;

/** Keeps the server's idea of the screen as large as what the camera shows. */
export class ViewReporter {
  #sent = { width: 0, height: 0, at: -Infinity };

  constructor(private readonly send: (width: number, height: number) => void) {}

  update(view: Rectangle, hero: Position): void {
    // The server centres the view on the hero, but at the map's border the camera does not.
    const width = roundUp(2 * Math.max(hero.x - view.left, view.right - hero.x));
    const height = roundUp(2 * Math.max(hero.y - view.top, view.bottom - hero.y));
    const at = performance.now();
    const unchanged = width === this.#sent.width && height === this.#sent.height;
    if (unchanged || at - this.#sent.at < SHORTEST_GAP_MS) return;
    this.#sent = { width, height, at };
    this.send(width, height);
  }
}

function roundUp(size: number): number {
  return Math.ceil(Math.round(size) / SIZE_STEP) * SIZE_STEP;
}
