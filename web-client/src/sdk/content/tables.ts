import type { Item } from "../gen/shaddock/items_pb";

export const WEAR_SLOTS = [
  "helmet",
  "necklace",
  "amulet",
  "weapon",
  "armor",
  "ring",
  "belt",
  "legguard",
  "shoes",
] as const;

export type WearSlot = (typeof WEAR_SLOTS)[number];
export type Stat = "maxHp" | "maxMp" | "attack" | "defence" | "walkSpeed" | "attackSpeed" | "hitRate" | "dodgeRate";
export type Quality = "common" | "uncommon" | "rare" | "epic" | "legendary";
export type ItemType =
  "currency" | "experience" | "equipment" | "consumable" | "material" | "skill" | "hero" | "soldier" | "pet";

export interface Reward {
  item: number;
  count: number;
}

/** Rows face down, left, right and up. The first column stands, and the others walk. */
export interface Sprite {
  image: string;
  frameWidth: number;
  frameHeight: number;
}

/** A kind of character. */
export interface Role extends Record<Stat, number> {
  id: number;
  name: string;
  description: string;
  playable: boolean;
  /** What it strikes with when it simply attacks. */
  basicSkill: number | null;
  learns: number[];
  sprite: Sprite | null;
  startsWith: Reward[];
}

export interface ItemKind {
  id: number;
  name: string;
  description: string;
  icon: string | null;
  /** How many fit one slot. */
  stack: number;
  bag: string;
  type: ItemType;
  quality: Quality;
}

interface LevelRow {
  item: number;
  level: number;
  needsLevel: number;
}

export interface Equipment extends LevelRow {
  slot: WearSlot;
  /** The bounds of each roll. What a piece has rolled is in its `numbers`. */
  bonuses: { stat: Stat; flat: [number, number] | null; percent: [number, number] | null }[];
}

export interface Modifier {
  stat: Stat;
  flat: number;
  percent: number;
}

export interface Skill extends LevelRow {
  target: "enemy" | "self" | "passive";
  range: number;
  /** Above 0 it strikes every enemy this near to its target. */
  radius: number;
  mana: number;
  cooldownMs: number;
  castMs: number;
  /** The longest that it can be charged, over which its damage grows to `chargedPercent`. */
  chargeMs: number;
  damagePercent: number;
  chargedPercent: number;
  /** A buff for each enemy that it hits. */
  inflicts: number | null;
  /** A buff for its user. */
  grants: number | null;
  bonuses: Modifier[];
}

export interface Buff {
  id: number;
  name: string;
  durationMs: number;
  bonuses: Modifier[];
  stuns: boolean;
  pulseMs: number;
  damagePercent: number;
  healPercent: number;
}

/** The part of the `combat` table that a client has a use for. The rest feeds the server's formulas. */
export interface CombatRules {
  experienceItem: number | null;
  skillPointItem: number | null;
  maxLevel: number;
  /** What each level adds to health, mana, attack and defence, as a percentage of the role's. */
  growthPercent: number;
  reviveSeconds: number;
}

export interface Consumable {
  item: number;
  heals: number;
  gives: Reward[];
  /** By bag type. */
  addsSlots: Record<string, number>;
}

/** Distances are in pixels. */
export interface Rules {
  groundSeconds: number;
  reserveSeconds: number;
  talkReach: number;
  pickReach: number;
  tradeReach: number;
}

/** Each table under the name that `loadResource` gives it. */
export interface TableRows {
  roles: Role[];
  items: ItemKind[];
  bags: { type: string; capacity: number }[];
  equipment: Equipment[];
  skills: Skill[];
  consumables: Consumable[];
  carriers: { item: number; bags: Record<string, number> }[];
  buffs: Buff[];
  combat: CombatRules;
  rules: Rules;
}

type Levelled = Pick<Item, "kindId" | "numbers">;

/** The content's tables, with look-ups. An item's kind may have left the content, so each can find nothing. */
export class Tables {
  readonly #kinds: Map<number, ItemKind>;

  constructor(readonly rows: TableRows) {
    this.#kinds = new Map(rows.items.map((kind) => [kind.id, kind]));
  }

  kind(kindId: number): ItemKind | undefined {
    return this.#kinds.get(kindId);
  }

  role(kindId: number): Role | undefined {
    return this.rows.roles.find(({ id }) => id === kindId);
  }

  /** Only players carry a name. Mobs and NPCs go by that of their role. */
  nameOf({ name, kindId }: { name: string; kindId: number }): string {
    return name || (this.role(kindId)?.name ?? "Stranger");
  }

  buff(buffId: number): Buff | undefined {
    return this.rows.buffs.find(({ id }) => id === buffId);
  }

  consumable(kindId: number): Consumable | undefined {
    return this.rows.consumables.find((row) => row.item === kindId);
  }

  equipment(item: Levelled): Equipment | undefined {
    return rowAtLevel(this.rows.equipment, item);
  }

  skill(item: Levelled): Skill | undefined {
    return rowAtLevel(this.rows.skills, item);
  }

  /** Whether the server would let it be dropped or traded. */
  canChangeHands(kindId: number): boolean {
    const type = this.kind(kindId)?.type;
    return type !== undefined && type !== "skill" && type !== "experience";
  }
}

/** The row for the item's level, or the nearest below it. */
function rowAtLevel<Row extends LevelRow>(rows: Row[], { kindId, numbers }: Levelled): Row | undefined {
  const level = Number(numbers.level ?? 1);
  return rows.filter((row) => row.item === kindId && row.level <= level).sort((a, b) => b.level - a.level)[0];
}
