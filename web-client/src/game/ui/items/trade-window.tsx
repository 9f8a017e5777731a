import type { Trade, TradeSide } from "../../../sdk";
import { explain } from "../../notices";
import type { Play } from "../../play";
import { useChanges } from "../use-changes";
import { Window } from "../window";
import { Slot } from "./slot";

const COLUMNS = 6;

export function TradeWindow({ play }: { play: Play }) {
  const { trading } = play;
  useChanges(trading);
  const trade = trading.current;
  if (!trade?.mine || !trade.theirs) return null;
  const { mine, theirs } = trade;
  const warning = warningFor(trade, trading.wasUnlocked);
  return (
    <Window title={`Trade with ${theirs.name}`} kind="trade">
      <Offer play={play} title="You give" side={mine} />
      <Offer play={play} title="You get" side={theirs} />
      {warning ? (
        <p class="failure" role="alert">
          {warning}
        </p>
      ) : (
        <p class="hint">{nextStep(mine, theirs)}</p>
      )}
      {/* Two buttons, so that a double click on Lock cannot confirm. */}
      <div class="actions">
        <button class="main" disabled={mine.locked} onClick={() => play.attempt(trading.lock(trade))}>
          Lock
        </button>
        <button
          class="main"
          disabled={!mine.locked || !theirs.locked || mine.confirmed}
          onClick={() => play.attempt(trading.confirm(trade))}
        >
          Confirm
        </button>
        <button onClick={() => play.attempt(trading.cancel())}>Cancel trade</button>
      </div>
    </Window>
  );
}

function Offer({ play, title, side: { items, locked, confirmed } }: { play: Play; title: string; side: TradeSide }) {
  const state = confirmed ? "Confirmed" : locked ? "Locked" : "Not locked";
  const length = COLUMNS * Math.max(1, Math.ceil(items.length / COLUMNS));
  return (
    <div class="offer" role="group" aria-label={title} data-locked={String(locked)}>
      <div class="row">
        <strong>{title}</strong>
        <span class="state">{state}</span>
      </div>
      <div class="slots" style={{ "--columns": String(COLUMNS) }}>
        {Array.from({ length }, (_, index) => (
          <Slot
            key={index}
            play={play}
            place={`Stack ${index + 1}`}
            item={items[index]}
            tabIndex={items[index] ? 0 : -1}
          />
        ))}
      </div>
    </div>
  );
}

function warningFor({ reason }: Trade, wasUnlocked: boolean): string | undefined {
  if (!wasUnlocked) return reason ? explain(reason) : undefined;
  return `${explain(reason || "an offer has changed")} That unlocked both sides: look again before you lock.`;
}

function nextStep(mine: TradeSide, theirs: TradeSide): string {
  if (!mine.locked) return "Offer items from your bag. Lock when both offers suit you.";
  if (!theirs.locked) return `Waiting for ${theirs.name} to lock.`;
  return mine.confirmed ? `Waiting for ${theirs.name} to confirm.` : "Both have locked. Confirm to make the exchange.";
}
