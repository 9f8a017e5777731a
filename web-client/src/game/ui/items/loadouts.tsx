import { Area, clamp, WEAR_SETS, type BagView } from "../../../sdk";
import type { Play } from "../../play";

const FEWEST_SHOWN = 3;

/** Switches an equipment bag between its wear sets: those in use, and always a fresh one. */
export function Loadouts({ play, bag: { holderId, activeSet, items } }: { play: Play; bag: BagView }) {
  const inUse = WEAR_SETS - Math.clz32(items.reduce((sets, { worn }) => sets | worn, 0));
  const shown = clamp(Math.max(inUse, activeSet) + 1, FEWEST_SHOWN, WEAR_SETS);
  return (
    <div class="loadouts" role="group" aria-label="Loadouts">
      <span class="level">Loadout</span>
      {Array.from({ length: shown }, (_, set) => (
        <button
          key={set}
          aria-label={`Loadout ${set + 1}`}
          aria-pressed={set === activeSet}
          onClick={() => play.attempt(play.client.request(Area.method.switchSet, { set, holderId }))}
        >
          {set + 1}
        </button>
      ))}
    </div>
  );
}
