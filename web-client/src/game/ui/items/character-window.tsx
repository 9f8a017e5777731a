import { useState } from "preact/hooks";
import { isInSet, WEAR_SLOTS, type WearSlot } from "../../../sdk";
import { SLOT_NAMES, STAT_NAMES } from "../../item-text";
import type { Play } from "../../play";
import { useChanges } from "../use-changes";
import { Window } from "../window";
import { mainDeed } from "./deeds";
import { ItemCard } from "./item-card";
import { Loadouts } from "./loadouts";
import { Slot } from "./slot";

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

  const { kindId, level, maxHp, attackValue, defenceValue, walkSpeed } = scene.hero.player;
  const role = tables.rows.roles.find(({ id }) => id === kindId);
  const stats = [
    ["maxHp", maxHp],
    ["attack", attackValue],
    ["defence", defenceValue],
    ["walkSpeed", walkSpeed],
  ] as const;
  const tools = (
    <span class="level">
      Level {level} {role?.name}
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
        <dl class="stats">
          {stats.map(([stat, value]) => {
            const bonus = value - (role?.[stat] ?? value);
            return (
              <div key={stat}>
                <dt>{STAT_NAMES[stat]}</dt>
                <dd>
                  <strong>{value}</strong>{" "}
                  {bonus !== 0 && <span class="effect">{bonus > 0 ? `+${bonus}` : bonus}</span>}
                </dd>
              </div>
            );
          })}
        </dl>
      </div>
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
