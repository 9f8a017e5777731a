import { useState } from "preact/hooks";
import { isInSet, WEAR_SLOTS, type WearSlot } from "../../../sdk";
import { SLOT_NAMES } from "../../item-text";
import type { Play } from "../../play";
import { useChanges } from "../use-changes";
import { Window } from "../window";
import { mainDeed } from "./deeds";
import { ItemCard } from "./item-card";
import { Loadouts } from "./loadouts";
import { Slot } from "./slot";
import { StatList } from "./stat-list";

export function CharacterWindow({ play }: { play: Play }) {
  const { inventory, tables, scene } = play;
  useChanges(inventory);
  useChanges(scene.hero);
  const [chosen, choose] = useState<WearSlot>();
  const bag = inventory.bag("equipment");
  const wornAt = (slot?: WearSlot) =>
    slot && bag?.items.find((item) => isInSet(item, bag.activeSet) && tables.equipment(item)?.slot === slot);
  const selected = wornAt(chosen);
  const takeOff = selected && mainDeed(play, selected);

  const { kindId, level } = scene.hero.player;
  const tools = (
    <span class="level">
      Level {level} {tables.role(kindId)?.name}
    </span>
  );
  return (
    <Window title="Character" kind="character" tools={tools} close={() => (play.characterIsOpen.value = false)}>
      <div class="outfit">
        <div class="worn">
          {WEAR_SLOTS.map((slot) => (
            <div key={slot}>
              <Slot
                play={play}
                place={SLOT_NAMES[slot]}
                item={wornAt(slot)}
                selected={slot === chosen && Boolean(selected)}
                onPress={() => choose(slot === chosen ? undefined : slot)}
              />
              <span aria-hidden="true">{SLOT_NAMES[slot]}</span>
            </div>
          ))}
        </div>
        <StatList play={play} stats={["maxHp", "attack", "defence", "walkSpeed"]} />
      </div>
      <StatList play={play} stats={["maxMp", "attackSpeed", "hitRate", "dodgeRate"]} />
      {bag && <Loadouts play={play} bag={bag} />}
      {takeOff && (
        <div class="selection">
          <ItemCard play={play} item={selected} />
          <div class="actions">
            <button onClick={takeOff.run}>{takeOff.label}</button>
          </div>
        </div>
      )}
    </Window>
  );
}
