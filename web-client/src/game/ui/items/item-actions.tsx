import { useState } from "preact/hooks";
import { Area, type BagId, type BagView, type HeldItem } from "../../../sdk";
import { bagName, kindName } from "../../item-text";
import type { Play } from "../../play";
import { CountForm, type CountQuestion } from "./count-form";
import { canMerge, mainDeed, merge } from "./deeds";

interface Props {
  play: Play;
  item: HeldItem;
  bag: BagView;
  startMoving: () => void;
  openBag: (bag: BagId) => void;
  /** Called when the control that had the keyboard goes away. */
  refocus: () => void;
}

/** The buttons for the selected item. */
export function ItemActions({ play, item, bag, startMoving, openBag, refocus }: Props) {
  const { client, tables, inventory, trading } = play;
  const { itemId, kindId, count } = item;
  const [question, setQuestion] = useState<CountQuestion>();
  if (question) {
    const close = () => {
      setQuestion(undefined);
      refocus();
    };
    return <CountForm question={question} close={close} />;
  }

  function withCount(verb: string, most: number, suggested: number, send: (count: number) => Promise<unknown>) {
    const run = (chosen: number) => play.attempt(send(chosen));
    if (most === 1) run(1);
    else setQuestion({ verb, most, suggested, run });
  }

  const offered = trading.current?.mine?.items.find((stack) => stack.itemId === itemId);
  const offer = () => withCount("Offer", count, offered?.count ?? count, (count) => trading.offer(itemId, count));
  const drop = () =>
    withCount("Drop", count, count, (count) => client.request(Area.method.dropItem, { itemId, count }));
  const split = () =>
    withCount("Split", count - 1, Math.floor(count / 2), (count) =>
      client.request(Area.method.splitItem, { itemId, count }),
    );
  const giveTo = (holderId: bigint) => play.attempt(client.request(Area.method.moveItem, { itemId, holderId }));

  const main = mainDeed(play, item);
  const canLeave = tables.canChangeHands(kindId);
  const otherStack = bag.items.find((into) => canMerge(play, item, into));
  const takers = inventory
    .carriers()
    .filter((carrier) => carrier.itemId !== bag.holderId && carrier.bags.some(({ type }) => type === bag.type));
  return (
    <div class="actions">
      {trading.current && canLeave && (count > 1 || !offered) && (
        <button class="main" onClick={offer}>
          Offer
        </button>
      )}
      {offered && <button onClick={() => play.attempt(trading.offer(itemId, 0))}>Withdraw</button>}
      {main && (
        <button class={trading.current ? undefined : "main"} onClick={main.run}>
          {main.label}
        </button>
      )}
      {item.bags.map(({ type }) => (
        <button key={type} onClick={() => openBag({ holderId: itemId, type })}>
          Open {bagName(type).toLowerCase()}
        </button>
      ))}
      <button onClick={startMoving}>Move</button>
      {count > 1 && tables.kind(kindId) && <button onClick={split}>Split</button>}
      {otherStack && <button onClick={() => merge(play, item, otherStack)}>Merge</button>}
      {item.bags.length === 0 &&
        takers.map((taker) => (
          <button key={taker.itemId} onClick={() => giveTo(taker.itemId)}>
            Give to {kindName(tables, taker.kindId)}
          </button>
        ))}
      {bag.holderId !== inventory.rootId && <button onClick={() => giveTo(inventory.rootId)}>Take back</button>}
      {canLeave && <button onClick={drop}>Drop</button>}
    </div>
  );
}
