import { isInSet, WEAR_SETS, type Item } from "../../../sdk";
import { effectsOf, SLOT_NAMES, stackName } from "../../item-text";
import type { Play } from "../../play";

const UNKNOWN = "This kind of item is no longer in the game. It is kept as it is, in case it returns.";

/** All there is to say about an item. */
export function ItemCard({ play: { tables, scene }, item }: { play: Play; item: Item }) {
  const kind = tables.kind(item.kindId);
  const piece = tables.equipment(item);
  const needsLevel = (piece ?? tables.skill(item))?.needsLevel;
  const loadouts = Array.from({ length: WEAR_SETS }, (_, set) => set).filter((set) => isInSet(item, set));
  // Only an item on offer lists its contents, and whoever takes it should see just what comes with it.
  const carried = item.bags.flatMap((bag) => bag.items);
  return (
    <div class="item-card" data-quality={kind?.quality}>
      <div class="row">
        <strong>{stackName(tables, item)}</strong>
        <span class="sort">
          {kind ? `${kind.quality} ${piece ? SLOT_NAMES[piece.slot] : kind.type}` : `Kind ${item.kindId}`}
        </span>
      </div>
      <p class="description">{kind?.description ?? UNKNOWN}</p>
      {effectsOf(tables, item).map((effect) => (
        <p class="effect" key={effect}>
          {effect}
        </p>
      ))}
      {carried.map((content) => (
        <p key={content.itemId}>Carries {[stackName(tables, content), ...effectsOf(tables, content)].join(", ")}</p>
      ))}
      {needsLevel !== undefined && (
        <div class="row terms">
          <span data-unmet={String(needsLevel > scene.hero.player.level)}>Needs level {needsLevel}</span>
          {loadouts.length > 0 && <span>In loadout {loadouts.map((set) => set + 1).join(", ")}</span>}
        </div>
      )}
    </div>
  );
}
