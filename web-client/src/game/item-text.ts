import type { Item, Tables, WearSlot } from "../sdk";
import { skillEffect, skillTerms } from "./skill-text";
import { STAT_NAMES } from "./stat-names";

export const SLOT_NAMES: Record<WearSlot, string> = {
  weapon: "Weapon",
  armor: "Armour",
  helmet: "Helmet",
  necklace: "Necklace",
  ring: "Ring",
  belt: "Belt",
  shoes: "Shoes",
  legguard: "Legs",
  amulet: "Amulet",
};

const BAG_NAMES: Record<string, string> = {
  default: "Items",
  equipment: "Gear",
  skill: "Skills",
  currency: "Purse",
  hero: "Heroes",
  soldier: "Soldiers",
  pet: "Pets",
  role: "Growth",
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export function bagName(type: string): string {
  return BAG_NAMES[type] ?? type;
}

export function kindName(tables: Tables, kindId: number): string {
  return tables.kind(kindId)?.name ?? "Unknown item";
}

export function stackName(tables: Tables, { kindId, count }: { kindId: number; count: number }): string {
  return kindName(tables, kindId) + (count > 1 ? ` ×${count.toLocaleString("en")}` : "");
}

/** Short enough for the corner of an icon. */
export function shortCount(count: number): string {
  return count < 10_000 ? String(count) : COMPACT.format(count);
}

/** What the item does, a line for each effect. */
export function effectsOf(tables: Tables, item: Item): string[] {
  const lines: string[] = [];
  for (const [stat, name] of Object.entries(STAT_NAMES)) {
    for (const unit of ["", "%"]) {
      const bonus = item.numbers[stat + unit];
      if (bonus) lines.push(`${bonus > 0 ? "+" : ""}${String(bonus)}${unit} ${name}`);
    }
  }
  const use = tables.consumable(item.kindId);
  if (use) {
    if (use.heals > 0) lines.push(`Restores ${use.heals} health`);
    for (const { item: kindId, count } of use.gives) lines.push(`Gives ${stackName(tables, { kindId, count })}`);
    for (const [type, slots] of Object.entries(use.addsSlots)) lines.push(`Adds ${slots} slots to ${bagName(type)}`);
  }
  const skill = tables.skill(item);
  if (skill) lines.push(skillEffect(tables, skill), skillTerms(skill));
  return lines;
}
