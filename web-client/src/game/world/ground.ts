import { Container } from "pixi.js";
import { distance, isOnGround, type Position, type SeenEntity } from "../../sdk";
import type { Play } from "../play";
import type { Camera } from "./camera";
import { IconTextures } from "./icon-textures";
import { Pile } from "./pile";
import type { Troupe } from "./troupe";

/** In map pixels: a little more than an icon, for fingers. */
const PRESS_RADIUS = 16;

/** Keeps a `Pile` for each item in the scene's view, and for a moment after it has gone. */
export class Ground {
  readonly bodies = new Container();
  readonly labels = new Container();
  /** By `entityId`. */
  readonly #piles = new Map<number, Pile>();
  readonly #icons: IconTextures;
  readonly #subscriptions: (() => void)[];

  constructor(
    private readonly play: Play,
    troupe: Troupe,
  ) {
    const { client, scene, content } = play;
    this.#icons = new IconTextures(content);
    scene.view.entities.forEach((seen) => this.#add(seen));
    this.#subscriptions = [
      scene.view.on("add", (seen) => this.#add(seen)),
      scene.view.on("remove", ({ entity }) => this.#piles.get(entity.entityId)?.leave()),
      client.on("onDropItems", ({ dropItems }) => {
        for (const item of dropItems) this.#piles.get(item.entityId)?.tossFrom(item);
      }),
      client.on("onPickItem", ({ player, item }) => {
        const taker = troupe.withId(player);
        if (taker) this.#piles.get(item)?.drawTo(taker);
      }),
    ];
  }

  get isMoving(): boolean {
    return [...this.#piles.values()].some((pile) => pile.isMoving);
  }

  /** The items that still lie there and where each is drawn, nearest to `place` first. */
  around(place: Position): { item: SeenEntity; spot: Position }[] {
    const lying = [...this.#piles].flatMap(([entityId, { spot }]) => {
      const item = this.play.scene.view.entities.get(entityId);
      return item ? [{ item, spot }] : [];
    });
    return lying.sort((a, b) => distance(place, a.spot) - distance(place, b.spot));
  }

  itemAt(place: Position): SeenEntity | undefined {
    const [nearest] = this.around(place);
    return nearest && distance(place, nearest.spot) <= PRESS_RADIUS ? nearest.item : undefined;
  }

  draw(camera: Camera, elapsedMs: number): void {
    for (const [entityId, pile] of this.#piles) {
      pile.draw(camera, elapsedMs, this.play.scene.isReservedForOthers(pile.entity));
      if (!pile.hasFaded) continue;
      pile.destroy();
      this.#piles.delete(entityId);
    }
  }

  destroy(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    for (const pile of this.#piles.values()) pile.destroy();
    this.#icons.destroy();
  }

  #add(seen: SeenEntity): void {
    if (!isOnGround(seen)) return;
    const { entity } = seen;
    const pile = new Pile(entity, this.#icons.of(entity.kindId));
    // It may have come back into view while it was still fading.
    this.#piles.get(entity.entityId)?.destroy();
    this.#piles.set(entity.entityId, pile);
    this.bodies.addChild(pile.body);
    this.labels.addChild(pile.label);
  }
}
