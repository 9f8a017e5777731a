import type { Position } from "../../sdk";
import type { Camera } from "./camera";

/** As long as the animation in the styles. */
const LIFE_MS = 1200;
const MOST_AT_ONCE = 40;
/** In map pixels. Numbers that follow each other take turns, so that they do not hide one another. */
const SIDESTEPS = [0, 22, -22];

export type FloaterTone = "dealt" | "taken" | "others" | "miss" | "gain";

/** Words and numbers that rise from the map. They are elements, so the browser animates them with no redraw. */
export class Floaters {
  readonly element = document.createElement("div");
  #rising: { element: HTMLElement; from: Position; endsAt: number }[] = [];
  #count = 0;

  constructor() {
    this.element.className = "floaters";
    this.element.ariaHidden = "true";
  }

  add(text: string, tone: FloaterTone, { x, y }: Position): void {
    // A hidden tab draws no frames, so `place` cannot be relied on to clear them.
    if (this.#rising.length >= MOST_AT_ONCE) this.#rising.shift()?.element.remove();
    const element = document.createElement("span");
    element.textContent = text;
    element.dataset.tone = tone;
    const from = { x: x + (SIDESTEPS[this.#count++ % SIDESTEPS.length] ?? 0), y };
    this.#rising.push({ element, from, endsAt: performance.now() + LIFE_MS });
  }

  place(camera: Camera): void {
    const now = performance.now();
    for (const { element, from, endsAt } of this.#rising) {
      const { x, y } = camera.toScreen(from);
      element.style.left = `${x}px`;
      element.style.top = `${y}px`;
      if (endsAt <= now) element.remove();
      else if (!element.parentNode) this.element.append(element);
    }
    this.#rising = this.#rising.filter(({ endsAt }) => endsAt > now);
  }
}
