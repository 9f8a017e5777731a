import type { Inventory, Player, Skill, Tables } from "../sdk";

export interface SkillEntry {
  skillId: number;
  /** Absent until it is learnt. */
  known?: Skill;
  /** What learning or upgrading gives. Absent at the last level. */
  next?: Skill;
}

/** The role's basic skill, those it can learn, and any other that the character has come by, in that order. */
export function skillBook(tables: Tables, inventory: Inventory, player: Player): SkillEntry[] {
  const { basicSkill = null, learns = [] } = tables.role(player.kindId) ?? {};
  const owned = inventory.bag("skill")?.items ?? [];
  const ids = new Set([...(basicSkill === null ? [] : [basicSkill]), ...learns, ...owned.map(({ kindId }) => kindId)]);
  return [...ids].flatMap((skillId) => {
    const isBasic = skillId === basicSkill;
    const levels = owned.filter(({ kindId }) => kindId === skillId).map(({ numbers }) => Number(numbers.level ?? 1));
    const level = Math.max(isBasic ? 1 : 0, ...levels);
    const known = tables.skill({ kindId: skillId, numbers: { level: BigInt(level) } });
    // The server upgrades only a skill that lies in the bag, which a basic one need not.
    const canGrow = levels.length > 0 || !isBasic;
    const next = tables.rows.skills.find((row) => canGrow && row.item === skillId && row.level === level + 1);
    return known || next ? [{ skillId, known, next }] : [];
  });
}

/** Learning takes only a level. An upgrade takes a skill point too. */
export function canAdvance({ known, next }: SkillEntry, { level, skillPoint }: Player): boolean {
  return next !== undefined && level >= next.needsLevel && (!known || skillPoint > 0);
}
