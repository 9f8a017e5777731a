import { Emitter } from "../emitter";
import type { Entities, Entity, Walk } from "../gen/shaddock/scene_pb";
import type { Condition } from "./fighter";
import { Journey } from "./journey";
import type { TickTime } from "./ticks";
import { Track } from "./track";

const ENTITY_TYPES = ["player", "mob", "npc", "item", "equipment"] as const satisfies (keyof Entities)[];

export type EntityType = (typeof ENTITY_TYPES)[number];

export interface SeenEntity {
  readonly type: EntityType;
  /** Its health, speed, level and buffs are kept current, but not its place: ask `track` where it is. */
  readonly entity: Entity;
  readonly track: Track;
}

/** Whether it is a stack of `entity.count` items that can be picked up. */
export function isOnGround({ type }: SeenEntity): boolean {
  return type === "item" || type === "equipment";
}

/** What the server says this client can see, apart from its own character. */
export class ViewMirror extends Emitter<{ add: SeenEntity; change: SeenEntity; remove: SeenEntity }> {
  readonly #entities = new Map<number, SeenEntity>();

  constructor(private readonly tickTime: TickTime) {
    super();
  }

  /** By `entityId`. */
  get entities(): ReadonlyMap<number, SeenEntity> {
    return this.#entities;
  }

  add(entities: Entities): void {
    for (const type of ENTITY_TYPES) {
      for (const entity of entities[type]) {
        this.remove(entity.entityId);
        const seen = { type, entity, track: new Track(Journey.of(entity, this.tickTime(entity.tick))) };
        this.#entities.set(entity.entityId, seen);
        this.emit("add", seen);
      }
    }
  }

  remove(entityId: number): void {
    const seen = this.#entities.get(entityId);
    if (!seen) return;
    this.#entities.delete(entityId);
    this.emit("remove", seen);
  }

  change(entityId: number, condition: Partial<Condition>): void {
    const seen = this.#entities.get(entityId);
    if (!seen) return;
    Object.assign(seen.entity, condition);
    this.emit("change", seen);
  }

  move({ entityId, path, speed, tick }: Walk): void {
    this.#entities.get(entityId)?.track.add(new Journey(path, speed, this.tickTime(tick)));
  }
}
