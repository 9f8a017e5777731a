import { Emitter } from "../emitter";
import type { Entities, Entity, Walk } from "../gen/shaddock/scene_pb";
import { Journey } from "./journey";
import type { TickTime } from "./ticks";
import { Track } from "./track";

const ENTITY_TYPES = ["player", "mob", "npc", "item", "equipment"] as const satisfies (keyof Entities)[];

export type EntityType = (typeof ENTITY_TYPES)[number];

export interface SeenEntity {
  readonly type: EntityType;
  /** As it was when it came into view. Ask `track` where it is. */
  readonly entity: Entity;
  readonly track: Track;
}

/** What the server says this client can see, apart from its own character. */
export class ViewMirror extends Emitter<{ add: SeenEntity; remove: SeenEntity }> {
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

  move({ entityId, path, speed, tick }: Walk): void {
    this.#entities.get(entityId)?.track.add(new Journey(path, speed, this.tickTime(tick)));
  }
}
