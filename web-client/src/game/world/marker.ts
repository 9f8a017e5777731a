import { Graphics } from "pixi.js";
import type { Position } from "../../sdk";

const LANDING_MS = 200;
const FADE_MS = 400;

/** The ring on the ground where the hero was told to go. */
export class Marker extends Graphics {
  #age = 0;

  constructor() {
    super({ alpha: 0 });
    this.ellipse(0, 1, 10, 5).stroke({ color: 0x14261f, alpha: 0.45, width: 2 });
    this.ellipse(0, 0, 10, 5).stroke({ color: 0xfff3b8, width: 2 });
    this.ellipse(0, 0, 3, 1.5).fill(0xfff3b8);
  }

  dropAt(target: Position): void {
    this.position.copyFrom(target);
    this.alpha = 1;
    this.#age = 0;
  }

  advance(elapsedMs: number, heroIsWalking: boolean): void {
    this.#age += elapsedMs;
    this.scale.set(1 + Math.max(0, 1 - this.#age / LANDING_MS) ** 2);
    if (!heroIsWalking && this.#age > LANDING_MS) this.alpha = Math.max(0, this.alpha - elapsedMs / FADE_MS);
  }
}
