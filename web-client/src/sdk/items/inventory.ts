import { create } from "@bufbuild/protobuf";
import type { Client } from "../client";
import { Emitter } from "../emitter";
import { accepted } from "../errors";
import { ItemSchema, type Item, type ItemChanges, type ListResponse } from "../gen/shaddock/items_pb";
import { Area } from "../gen/shaddock/routes_pb";

export const WEAR_SETS = 32;

/** One bag of one item. */
export interface BagId {
  readonly holderId: bigint;
  readonly type: string;
}

/** An item and where it lies. Its own `bags` list no items: ask the inventory. */
export interface HeldItem extends Item {
  readonly place: BagId;
}

export interface BagView extends BagId {
  readonly capacity: number;
  readonly activeSet: number;
  /** In the order of their slots. */
  readonly items: HeldItem[];
}

/** `set` counts from 0. */
export function isInSet({ worn }: Item, set: number): boolean {
  return ((worn >>> set) & 1) === 1;
}

/** All that the character owns, as a flat table that `onItemChanges` keeps current. */
export class Inventory extends Emitter<{ change: ItemChanges }> {
  /** The character itself, which holds the outermost bags. */
  readonly rootId: bigint;
  readonly #items = new Map<bigint, HeldItem>();

  /** Resolves once it is whole. The character must be in its scene. */
  static load(client: Client): Promise<Inventory> {
    return client
      .exchange(Area.method.list, {}, (answer) => {
        const inventory = new Inventory(accepted(answer));
        client.on("onItemChanges", (changes) => inventory.#apply(changes));
        return { inventory, whole: arrivalOf(answer.more, client) };
      })
      .then(({ inventory, whole }) => whole.then(() => inventory));
  }

  private constructor({ itemId, bags }: ListResponse) {
    super();
    this.rootId = itemId;
    this.#add(create(ItemSchema, { itemId, count: 1, bags }), { holderId: 0n, type: "" });
  }

  get(itemId: bigint): HeldItem | undefined {
    return this.#items.get(itemId);
  }

  /** The character's own bag of this type, or that of an item that it owns. */
  bag(type: string, holderId = this.rootId): BagView | undefined {
    const bag = this.#items.get(holderId)?.bags.find((candidate) => candidate.type === type);
    if (!bag) return undefined;
    const items = [...this.#items.values()].filter(({ place }) => place.holderId === holderId && place.type === type);
    items.sort((a, b) => a.slot - b.slot);
    return { holderId, type, capacity: bag.capacity, activeSet: bag.activeSet, items };
  }

  /** The owned items that have bags of their own, such as heroes. */
  carriers(): HeldItem[] {
    return [...this.#items.values()].filter(({ itemId, bags }) => itemId !== this.rootId && bags.length > 0);
  }

  /** How many of a kind lie in the character's own bags. */
  countOf(kindId: number): number {
    const stacks = [...this.#items.values()].filter((item) => item.kindId === kindId);
    return stacks.reduce((sum, { place, count }) => sum + (place.holderId === this.rootId ? count : 0), 0);
  }

  /** Whether the active set of its bag holds it. */
  isWorn(item: HeldItem): boolean {
    const bag = this.#items.get(item.place.holderId)?.bags.find(({ type }) => type === item.place.type);
    return bag !== undefined && isInSet(item, bag.activeSet);
  }

  #apply(changes: ItemChanges): void {
    for (const itemId of changes.removed) this.#items.delete(itemId);
    for (const { item, holderId, bag } of changes.changed) if (item) this.#add(item, { holderId, type: bag });
    this.emit("change", changes);
  }

  #add(item: Item, place: BagId): void {
    this.#items.set(item.itemId, { ...item, bags: item.bags.map((bag) => ({ ...bag, items: [] })), place });
    for (const { type, items } of item.bags) {
      for (const content of items) this.#add(content, { holderId: item.itemId, type });
    }
  }
}

/** Waits for the items that did not fit the answer to `list`. */
function arrivalOf(count: number, client: Client): Promise<void> {
  if (count === 0) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const stopWatching = client.on("disconnect", reject);
    const stopCounting = client.on("onItemChanges", ({ changed }) => {
      count -= changed.length;
      if (count > 0) return;
      stopWatching();
      stopCounting();
      resolve();
    });
  });
}
