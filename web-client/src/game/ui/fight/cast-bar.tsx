import { kindName } from "../../item-text";
import type { Play } from "../../play";
import { useChanges } from "../use-changes";
import { useRefresh } from "../use-refresh";
import { Meter } from "./meter";

const REFRESH_MS = 40;

/** The progress of a character's skill, while it has one under way. */
export function CastBar({ play: { scene, tables }, entityId }: { play: Play; entityId: number }) {
  useChanges(scene.casts);
  const casting = scene.casts.of(entityId);
  useRefresh(casting && REFRESH_MS);
  if (!casting) return null;
  const { skillId, startsAt, landsAt } = casting;
  const name = kindName(tables, skillId);
  const isCharged = tables.rows.skills.some(({ item, chargeMs }) => item === skillId && chargeMs > 0);
  const max = Math.round(landsAt - startsAt);
  return (
    <Meter
      kind="cast"
      label={`Casting ${name}`}
      value={Math.min(max, Math.round(scene.clock.now() - startsAt))}
      max={max}
    >
      {isCharged && entityId === scene.hero.player.entityId ? `${name}: press again to release` : name}
    </Meter>
  );
}
