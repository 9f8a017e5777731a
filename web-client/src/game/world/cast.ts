import { Container } from "pixi.js";
import { isOnGround, type Position, type Scene, type SeenEntity } from "../../sdk";
import type { Camera } from "./camera";
import { Character } from "./character";
import type { SpriteSheet } from "./sprite-sheet";

/** Keeps a `Character` for the hero and for each walker in the scene's view. */
export class Cast {
  readonly bodies = new Container({ sortableChildren: true });
  readonly plates = new Container({ sortableChildren: true });
  readonly hero: Character;
  readonly others = new Map<SeenEntity, Character>();
  readonly #subscriptions: (() => void)[];

  /** `sheets` is by `kindId`. */
  constructor(
    private readonly scene: Scene,
    private readonly sheets: ReadonlyMap<number, SpriteSheet>,
  ) {
    this.hero = this.#create(scene.hero.player, true);
    const add = (seen: SeenEntity) => {
      if (!isOnGround(seen)) this.others.set(seen, this.#create(seen.entity, false));
    };
    const remove = (seen: SeenEntity) => {
      this.others.get(seen)?.destroy();
      this.others.delete(seen);
    };
    scene.view.entities.forEach(add);
    this.#subscriptions = [scene.view.on("add", add), scene.view.on("remove", remove)];
  }

  get isMoving(): boolean {
    return this.hero.isMoving || [...this.others.values()].some((character) => character.isMoving);
  }

  /** The hero lives in the present, and the others slightly in the past. */
  advance(): void {
    this.hero.advance(this.scene.hero.journey, this.scene.clock.now());
    const time = this.scene.viewTime();
    for (const [{ track }, character] of this.others) character.advance(track.journeyAt(time), time);
  }

  place(camera: Camera): void {
    this.hero.place(camera);
    for (const character of this.others.values()) character.place(camera);
  }

  /** The foremost other player drawn at a place on the map. */
  playerAt(place: Position): SeenEntity | undefined {
    const hits = [...this.others].filter(([{ type }, character]) => type === "player" && character.covers(place));
    return hits.sort(([, a], [, b]) => b.pose.y - a.pose.y)[0]?.[0];
  }

  withId(entityId: number): Character | undefined {
    if (entityId === this.scene.hero.player.entityId) return this.hero;
    const seen = this.scene.view.entities.get(entityId);
    return seen && this.others.get(seen);
  }

  destroy(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    for (const character of [this.hero, ...this.others.values()]) character.destroy();
    for (const sheet of this.sheets.values()) sheet.destroy();
  }

  #create({ name, kindId }: { name: string; kindId: number }, isHero: boolean): Character {
    const character = new Character(name, this.sheets.get(kindId), isHero);
    this.bodies.addChild(character.body);
    this.plates.addChild(character.plate);
    return character;
  }
}
