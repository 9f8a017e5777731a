import { useState } from "preact/hooks";
import { Area, type BagId } from "../../../sdk";
import { bagName, kindName } from "../../item-text";
import type { Play } from "../../play";
import { useChanges } from "../use-changes";
import { Window } from "../window";
import { BagContents } from "./bag-contents";
import { Loadouts } from "./loadouts";

/** The character's other bags get a tab once something lies in them. */
const STANDING_TABS = ["default", "equipment", "skill", "currency"];

export function BagWindow({ play }: { play: Play }) {
  const { inventory, tables, client } = play;
  useChanges(inventory);
  useChanges(play.trading);
  const [chosen, choose] = useState<BagId>({ holderId: inventory.rootId, type: "default" });
  // A hero can be traded away while its bag is open.
  const bag = inventory.bag(chosen.type, chosen.holderId) ?? inventory.bag("default");
  const holder = bag && inventory.get(bag.holderId);
  if (!holder) return null;

  const { holderId, type } = bag;
  const isOwn = holderId === inventory.rootId;
  const types = holder.bags.map((other) => other.type);
  const tabs = isOwn
    ? new Set([...STANDING_TABS, ...types.filter((other) => inventory.bag(other)?.items.length)])
    : types;
  const tools = (
    <>
      <span class="level">
        {bag.items.length} / {bag.capacity}
      </span>
      <button onClick={() => play.attempt(client.request(Area.method.sortBag, { type, holderId }))}>Sort</button>
    </>
  );
  return (
    <Window title="Bag" kind="bag" tools={tools} close={() => (play.bagIsOpen.value = false)}>
      {!isOwn && (
        <div class="row">
          <strong class="name">Carried by {kindName(tables, holder.kindId)}</strong>
          <button class="link" onClick={() => choose(holder.place)}>
            Back to your bags
          </button>
        </div>
      )}
      <div class="tabs" role="group" aria-label="Bags">
        {[...tabs].map((tab) => (
          <button key={tab} aria-pressed={tab === type} onClick={() => choose({ holderId, type: tab })}>
            {bagName(tab)}
          </button>
        ))}
      </div>
      {!isOwn && type === "equipment" && <Loadouts play={play} bag={bag} />}
      <BagContents key={`${String(holderId)} ${type}`} play={play} bag={bag} openBag={choose} />
    </Window>
  );
}
