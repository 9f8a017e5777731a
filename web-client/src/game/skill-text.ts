import type { Modifier, Skill, Tables } from "../sdk";
import { STAT_NAMES } from "./stat-names";

/** What a skill does at one level. */
export function skillEffect(tables: Tables, skill: Skill): string {
  const { damagePercent, chargedPercent, radius, inflicts, grants } = skill;
  const damage = chargedPercent > damagePercent ? `${damagePercent}–${chargedPercent}` : damagePercent;
  return listed([
    damagePercent > 0 && `${damage}% damage${radius > 0 ? ` to all within ${radius}` : ""}`,
    inflicts !== null && `Inflicts ${buffTerm(tables, inflicts)}`,
    grants !== null && `Grants ${buffTerm(tables, grants)}`,
    ...skill.bonuses.map(bonusText),
  ]);
}

/** What using it takes. */
export function skillTerms({ target, mana, range, castMs, chargeMs, cooldownMs }: Skill): string {
  if (target === "passive") return "Passive";
  return listed([
    mana > 0 && `${mana} mana`,
    target === "enemy" && `Range ${range}`,
    castMs > 0 && `${seconds(castMs)} cast`,
    chargeMs > 0 && `Charges for ${seconds(chargeMs)}`,
    cooldownMs > 0 && `Every ${seconds(cooldownMs)}`,
  ]);
}

export function buffName(tables: Tables, buffId: number): string {
  return tables.buff(buffId)?.name ?? "Unknown effect";
}

function buffTerm(tables: Tables, buffId: number): string {
  return `${buffName(tables, buffId)} for ${seconds(tables.buff(buffId)?.durationMs ?? 0)}`;
}

function bonusText({ stat, flat, percent }: Modifier): string {
  const signed = (amount: number) => (amount > 0 ? `+${amount}` : String(amount));
  return [flat !== 0 && signed(flat), percent !== 0 && `${signed(percent)}%`, STAT_NAMES[stat]]
    .filter(Boolean)
    .join(" ");
}

function seconds(ms: number): string {
  return `${ms / 1000}\u00a0s`;
}

function listed(parts: (string | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}
