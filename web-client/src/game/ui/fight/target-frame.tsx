import type { Play } from "../../play";
import { useChanges } from "../use-changes";
import { useKeys } from "../use-keys";
import { BuffList } from "./buff-list";
import { CastBar } from "./cast-bar";
import { Meter } from "./meter";

/** The enemy that the player has singled out, and the keys that choose it. */
export function TargetFrame({ play }: { play: Play }) {
  const { fight, tables, scene } = play;
  useChanges(scene.view);
  useKeys((event) => {
    if (event.key === "Escape") fight.target.value = undefined;
    // Tab keeps its usual job wherever there are buttons to be reached, and backwards it always does.
    const movesFocus = event.shiftKey || document.querySelector(".window, .invitation") !== null;
    if (event.key === "Tab" && !movesFocus && fight.attackNext()) event.preventDefault();
  });

  const entity = fight.target.value?.entity;
  if (!entity) return null;
  return (
    <section class="panel target-frame" aria-label="Target">
      <div class="row">
        <strong class="name">{tables.nameOf(entity)}</strong>
        <span class="level">Level {entity.level}</span>
      </div>
      <Meter key={entity.entityId} kind="health" label="Health" value={entity.hp ?? 0} max={entity.maxHp} />
      <CastBar play={play} entityId={entity.entityId} />
      <BuffList tables={tables} buffs={entity.buffs} />
    </section>
  );
}
