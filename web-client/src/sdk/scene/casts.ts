import type { ServerClock } from "../clock";
import { Emitter } from "../emitter";
import type { Cast } from "../gen/shaddock/combat_pb";

/** A skill that takes time. The times are on the server's clock. */
export interface Casting {
  readonly skillId: number;
  readonly targetId: number;
  readonly startsAt: number;
  /** A charged skill can be released sooner. */
  readonly landsAt: number;
}

/** Who is in the middle of a skill, the hero included. One that began out of view is not known. */
export class Casts extends Emitter<{ change: number }> {
  readonly #byCaster = new Map<number, Casting>();

  constructor(private readonly clock: ServerClock) {
    super();
  }

  of(entityId: number): Casting | undefined {
    return this.#byCaster.get(entityId);
  }

  take({ entityId, skillId, targetId, ms }: Cast): void {
    if (ms === 0) {
      this.end(entityId);
      return;
    }
    const startsAt = this.clock.now() - this.clock.roundTrip / 2;
    this.#byCaster.set(entityId, { skillId, targetId, startsAt, landsAt: startsAt + ms });
    this.emit("change", entityId);
  }

  end(entityId: number): void {
    if (this.#byCaster.delete(entityId)) this.emit("change", entityId);
  }
}
