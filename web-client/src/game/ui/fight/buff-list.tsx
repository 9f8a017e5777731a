import type { Buff, Tables } from "../../../sdk";
import { buffName } from "../../skill-text";

export function BuffList({ tables, buffs }: { tables: Tables; buffs: number[] }) {
  if (buffs.length === 0) return null;
  return (
    <ul class="buffs" aria-label="Effects">
      {buffs.map((id) => (
        <li key={id} data-harmful={String(isHarmful(tables.buff(id)))}>
          {buffName(tables, id)}
        </li>
      ))}
    </ul>
  );
}

function isHarmful(buff: Buff | undefined): boolean {
  if (!buff) return false;
  return buff.stuns || buff.damagePercent > 0 || buff.bonuses.some(({ flat, percent }) => flat < 0 || percent < 0);
}
