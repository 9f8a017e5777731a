import { Emitter } from "../emitter";
import type { Vitals } from "../gen/shaddock/combat_pb";
import type { TickTime } from "./ticks";

/** What only the player knows of its own fight. The times are on the server's clock. */
export class VitalsMirror extends Emitter<{ change: Vitals }> {
  mp = 0;
  /** The `entityId` that the hero is attacking or walking to; 0 for none. */
  targetId = 0;
  /** Set while the hero is dead. */
  revivesAt?: number;
  #readyAt = new Map<number, number>();

  constructor(private readonly tickTime: TickTime) {
    super();
  }

  /** In milliseconds; 0 for a skill that is ready. */
  cooldownLeft(skillId: number, time: number): number {
    return Math.max(0, (this.#readyAt.get(skillId) ?? time) - time);
  }

  take(vitals: Vitals): void {
    this.mp = vitals.mp;
    this.targetId = vitals.targetId;
    this.revivesAt = vitals.revivesAt === 0 ? undefined : this.tickTime(vitals.revivesAt);
    this.#readyAt = new Map(vitals.cooldowns.map(({ skillId, readyAt }) => [skillId, this.tickTime(readyAt)]));
    this.emit("change", vitals);
  }
}
