import type { Player } from "../gen/shaddock/scene_pb";

/** The values of `AttackResult.result`. */
export const Outcome = { hit: 1, killed: 2, missed: 3 } as const;

/** The part of a character that a fight changes, and that all who see it know. */
export type Condition = Pick<Player, "hp" | "maxHp" | "walkSpeed" | "level" | "buffs">;

/** What the hero's `Player` and another's `Entity` have in common. An NPC has no health. */
export type Fighter = Pick<Player, "entityId" | "kindId" | "name"> & Omit<Condition, "hp"> & { hp?: number };
