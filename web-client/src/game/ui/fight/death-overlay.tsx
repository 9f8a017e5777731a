import type { Play } from "../../play";
import { useChanges } from "../use-changes";
import { useRefresh } from "../use-refresh";

const REFRESH_MS = 200;

export function DeathOverlay({ play: { scene } }: { play: Play }) {
  useChanges(scene.vitals);
  const { revivesAt } = scene.vitals;
  useRefresh(revivesAt === undefined ? undefined : REFRESH_MS);
  if (revivesAt === undefined) return null;
  return (
    <section class="death" aria-label="Death">
      <div role="alert">
        <h2>You have fallen</h2>
      </div>
      <p role="timer">Back on your feet in {Math.max(1, Math.ceil((revivesAt - scene.clock.now()) / 1000))}</p>
    </section>
  );
}
