import { useId, useState } from "preact/hooks";
import type { Item } from "../../../sdk";
import { shortCount, stackName } from "../../item-text";
import type { Play } from "../../play";
import { ItemCard } from "./item-card";
import { ItemIcon } from "./item-icon";
import { Tooltip } from "./tooltip";

interface Props {
  play: Play;
  /** Such as "Slot 3" or "Weapon". */
  place: string;
  item?: Item;
  mark?: "worn" | "offered";
  /** A selected item is described elsewhere, and has no tooltip. */
  selected?: boolean;
  tabIndex?: number;
  onPress?: () => void;
  onDoublePress?: () => void;
  onDragStart?: () => void;
  onDragEnd?: () => void;
  onDrop?: () => void;
}

/** A square that may hold an item. It is no `<button>`, because Firefox will not drag one. */
export function Slot({ play, place, item, mark, selected, tabIndex = 0, ...handlers }: Props) {
  const { onPress, onDoublePress, onDragStart, onDragEnd, onDrop } = handlers;
  const tooltipId = useId();
  const [anchor, setAnchor] = useState<Element>();
  const explain = ({ currentTarget }: { currentTarget: Element }) => setAnchor(currentTarget);
  const hush = () => setAnchor(undefined);
  const contents = item ? stackName(play.tables, item) + (mark ? `, ${mark}` : "") : "empty";
  const hasTooltip = item && anchor && !selected;
  return (
    <>
      <div
        class="slot"
        role="button"
        tabIndex={tabIndex}
        aria-label={`${place}: ${contents}`}
        aria-pressed={selected}
        aria-describedby={hasTooltip ? tooltipId : undefined}
        data-quality={item && (play.tables.kind(item.kindId)?.quality ?? "unknown")}
        draggable={Boolean(item && onDragStart)}
        onClick={onPress}
        onDblClick={onDoublePress}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          onPress?.();
        }}
        onPointerEnter={(event) => {
          if (event.pointerType === "mouse") explain(event);
        }}
        onPointerLeave={(event) => {
          if (event.pointerType === "mouse") hush();
        }}
        onFocus={explain}
        onBlur={hush}
        onDragStart={(event) => {
          event.dataTransfer?.setData("application/x-shaddock-item", "");
          hush();
          onDragStart?.();
        }}
        onDragEnd={onDragEnd}
        onDragOver={onDrop && ((event) => event.preventDefault())}
        onDrop={(event) => {
          event.preventDefault();
          onDrop?.();
        }}
      >
        {item && <ItemIcon content={play.content} kindId={item.kindId} />}
        {item && item.count > 1 && <span class="count">{shortCount(item.count)}</span>}
        {mark && (
          <span class="mark" data-mark={mark}>
            {mark === "worn" ? "✓" : "⇄"}
          </span>
        )}
      </div>
      {hasTooltip && (
        <Tooltip id={tooltipId} anchor={anchor}>
          <ItemCard play={play} item={item} />
        </Tooltip>
      )}
    </>
  );
}
