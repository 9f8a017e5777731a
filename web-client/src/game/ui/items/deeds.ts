import { Area, type HeldItem } from "../../../sdk";
import type { Play } from "../../play";

export interface Deed {
  label: string;
  run: () => void;
}

/** What an item is for, if anything: using it, putting it on or taking it off. */
export function mainDeed(play: Play, item: HeldItem): Deed | undefined {
  const { client, tables, inventory } = play;
  const { itemId } = item;
  const deed = (label: string, send: () => Promise<unknown>) => ({ label, run: () => play.attempt(send()) });
  if (tables.consumable(item.kindId)) return deed("Use", () => client.request(Area.method.useItem, { itemId }));
  if (inventory.isWorn(item)) return deed("Take off", () => client.request(Area.method.unEquip, { itemId }));
  if (tables.equipment(item)) return deed("Equip", () => client.request(Area.method.equip, { itemId }));
  return undefined;
}

/** Whether `into` is another stack of the same kind, with room. */
export function canMerge({ tables }: Play, item: HeldItem, into: HeldItem): boolean {
  const stack = tables.kind(into.kindId)?.stack ?? 0;
  return item.itemId !== into.itemId && item.kindId === into.kindId && into.count < stack;
}

export function merge(play: Play, item: HeldItem, into: HeldItem): void {
  play.attempt(play.client.request(Area.method.mergeItems, { itemId: item.itemId, intoId: into.itemId }));
}

/** Puts an item down on a slot of its bag: it joins a stack that has room for it, and swaps with anything else. */
export function putDown(play: Play, item: HeldItem, slot: number, occupant?: HeldItem): void {
  if (occupant && canMerge(play, item, occupant)) merge(play, item, occupant);
  else if (slot !== item.slot) play.attempt(play.client.request(Area.method.moveItem, { itemId: item.itemId, slot }));
}
