import type { Stat } from "../sdk";

export const STAT_NAMES: Record<Stat, string> = {
  maxHp: "Health",
  maxMp: "Mana",
  attack: "Attack",
  defence: "Defence",
  walkSpeed: "Speed",
  attackSpeed: "Attack speed",
  hitRate: "Hit rate",
  dodgeRate: "Dodge",
};
