import { useRef, useState } from "preact/hooks";
import type { BagId, BagView, HeldItem } from "../../../sdk";
import { kindName } from "../../item-text";
import type { Play } from "../../play";
import { mainDeed, putDown } from "./deeds";
import { ItemActions } from "./item-actions";
import { ItemCard } from "./item-card";
import { Slot } from "./slot";

const COLUMNS = 6;
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

/** One bag's slots, and under them the selected item. */
export function BagContents({ play, bag, openBag }: { play: Play; bag: BagView; openBag: (bag: BagId) => void }) {
  const grid = useRef<HTMLDivElement>(null);
  const draggedId = useRef<bigint>(undefined);
  const [selectedId, setSelectedId] = useState<bigint>();
  const [movingId, setMovingId] = useState<bigint>();
  /** The one slot that Tab stops at, so that the actions are a single Tab away. */
  const [cursor, setCursor] = useState(1);
  const withId = (id?: bigint) => bag.items.find(({ itemId }) => itemId === id);
  const [selected, moving] = [withId(selectedId), withId(movingId)];
  const bySlot = new Map(bag.items.map((item) => [item.slot, item]));
  const offered = new Set(play.trading.current?.mine?.items.map(({ itemId }) => itemId));

  function focus(slot: number) {
    const target = grid.current?.querySelectorAll<HTMLElement>(".slot")[slot - 1];
    if (!target) return;
    setCursor(slot);
    target.focus();
  }

  function press(slot: number) {
    setCursor(slot);
    setMovingId(undefined);
    if (moving) putDown(play, moving, slot, bySlot.get(slot));
    else setSelectedId(bySlot.get(slot)?.itemId);
  }

  function onKey(event: KeyboardEvent) {
    const step = ARROW_STEPS[event.key];
    if (step) {
      event.preventDefault();
      focus(cursor + step);
    } else if (event.key === "Escape" && moving) {
      event.stopPropagation();
      setMovingId(undefined);
    }
  }

  function markOf(item: HeldItem) {
    if (offered.has(item.itemId)) return "offered";
    return play.inventory.isWorn(item) ? "worn" : undefined;
  }

  const slots = Array.from({ length: bag.capacity }, (_, index) => index + 1).map((slot) => {
    const item = bySlot.get(slot);
    return (
      <Slot
        key={slot}
        play={play}
        place={`Slot ${slot}`}
        item={item}
        mark={item && markOf(item)}
        selected={item && item === selected}
        tabIndex={slot === cursor ? 0 : -1}
        onPress={() => press(slot)}
        onDoublePress={item && (() => mainDeed(play, item)?.run())}
        onDragStart={() => (draggedId.current = item?.itemId)}
        onDragEnd={() => (draggedId.current = undefined)}
        onDrop={() => {
          const dragged = withId(draggedId.current);
          if (dragged) putDown(play, dragged, slot, item);
        }}
      />
    );
  });

  return (
    <>
      <div
        class="slots"
        ref={grid}
        style={{ "--columns": String(COLUMNS) }}
        data-moving={String(Boolean(moving))}
        onKeyDown={onKey}
      >
        {slots}
      </div>
      <div class="selection">
        {selected ? (
          <ItemCard play={play} item={selected} />
        ) : (
          <p class="hint">Choose an item to see what it can do.</p>
        )}
        {moving && (
          <div class="actions">
            <span class="prompt">Choose a slot for {kindName(play.tables, moving.kindId)}.</span>
            <button onClick={() => setMovingId(undefined)}>Cancel</button>
          </div>
        )}
        {selected && !moving && (
          <ItemActions
            key={selected.itemId}
            play={play}
            item={selected}
            bag={bag}
            openBag={openBag}
            refocus={() => focus(selected.slot)}
            startMoving={() => {
              setMovingId(selected.itemId);
              focus(selected.slot);
            }}
          />
        )}
      </div>
    </>
  );
}
