import type { Stat } from "../../../sdk";
import type { Play } from "../../play";
import { STAT_NAMES } from "../../stat-names";

const GROW_WITH_LEVEL: Stat[] = ["maxHp", "maxMp", "attack", "defence"];
const PERCENTAGES: Stat[] = ["attackSpeed", "hitRate", "dodgeRate"];

/** Some of the hero's numbers, each with what gear, skills and buffs add to it. */
export function StatList({ play: { scene, tables }, stats }: { play: Play; stats: Stat[] }) {
  const { player } = scene.hero;
  const values = { ...player, attack: player.attackValue, defence: player.defenceValue };
  const role = tables.role(player.kindId);
  const grownPercent = 100 + tables.rows.combat.growthPercent * (player.level - 1);
  return (
    <dl class="stats">
      {stats.map((stat) => {
        const percent = GROW_WITH_LEVEL.includes(stat) ? grownPercent : 100;
        const bonus = role ? values[stat] - Math.floor((role[stat] * percent) / 100) : 0;
        return (
          <div key={stat}>
            <dt>{STAT_NAMES[stat]}</dt>
            <dd>
              <strong>
                {values[stat]}
                {PERCENTAGES.includes(stat) && "%"}
              </strong>{" "}
              {bonus !== 0 && <span class="effect">{bonus > 0 ? `+${bonus}` : bonus}</span>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
