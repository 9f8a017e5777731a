import type { Journey } from "./journey";

/** Far longer than any interpolation delay. */
const MEMORY_MS = 2000;

/** An entity's recent journeys, so that it can be drawn a little in the past. */
export class Track {
  #oldest: Journey;
  readonly #later: Journey[] = [];

  constructor(first: Journey) {
    this.#oldest = first;
  }

  add(journey: Journey): void {
    this.#later.push(journey);
    while (this.#later[0] && this.#later[0].startsAt < journey.startsAt - MEMORY_MS) {
      this.#oldest = this.#later[0];
      this.#later.shift();
    }
  }

  journeyAt(time: number): Journey {
    return this.#later.findLast((journey) => journey.startsAt <= time) ?? this.#oldest;
  }
}
