import { Container } from "pixi.js";
import { isOnGround, type Fighter, type Position, type SeenEntity } from "../../sdk";
import type { Play } from "../play";
import type { Camera } from "./camera";
import { Character } from "./character";
import type { Standing } from "./plate";
import type { SpriteSheet } from "./sprite-sheet";

/** Keeps a `Character` for the hero, for each walker in the scene's view, and for a slain mob while it fades. */
export class Troupe {
  readonly bodies = new Container({ sortableChildren: true });
  readonly plates = new Container({ sortableChildren: true });
  readonly hero: Character;
  readonly others = new Map<SeenEntity, Character>();
  readonly #slain = new Set<Character>();
  readonly #subscriptions: (() => void)[];

  /** `sheets` is by `kindId`. */
  constructor(
    private readonly play: Play,
    private readonly sheets: ReadonlyMap<number, SpriteSheet>,
  ) {
    const { hero, view } = play.scene;
    this.hero = this.#create(hero.player, "hero");
    view.entities.forEach((seen) => this.#add(seen));
    this.#subscriptions = [view.on("add", (seen) => this.#add(seen)), view.on("remove", (seen) => this.#remove(seen))];
  }

  get isMoving(): boolean {
    return this.#everyone().some((character) => character.isMoving);
  }

  /** The hero lives in the present, and the others slightly in the past. */
  advance(): void {
    const { scene, fight } = this.play;
    const [now, time] = [scene.clock.now(), scene.viewTime()];
    this.hero.advance(scene.hero.journey, now);
    for (const [{ track }, character] of this.others) character.advance(track.journeyAt(time), time);
    for (const character of this.#everyone()) {
      // The hero's cast has a bar of its own in the HUD.
      const casting = character === this.hero ? undefined : scene.casts.of(character.fighter.entityId);
      const cast = casting && (now - casting.startsAt) / (casting.landsAt - casting.startsAt);
      character.act({ cast, isStunned: fight.isStunned(character.fighter) });
      if (character.hasFaded && this.#slain.delete(character)) character.destroy();
    }
  }

  place(camera: Camera): void {
    for (const character of this.#everyone()) character.place(camera);
  }

  /** The others drawn at a place on the map, foremost first. */
  at(place: Position): SeenEntity[] {
    const hits = [...this.others].filter(([, character]) => character.covers(place));
    return hits.sort(([, a], [, b]) => b.pose.y - a.pose.y).map(([seen]) => seen);
  }

  withId(entityId: number): Character | undefined {
    if (entityId === this.hero.fighter.entityId) return this.hero;
    const seen = this.play.scene.view.entities.get(entityId);
    return seen && this.others.get(seen);
  }

  destroy(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    for (const character of this.#everyone()) character.destroy();
    for (const sheet of this.sheets.values()) sheet.destroy();
  }

  #everyone(): Character[] {
    return [this.hero, ...this.others.values(), ...this.#slain];
  }

  #add(seen: SeenEntity): void {
    if (isOnGround(seen)) return;
    const { type, entity } = seen;
    this.others.set(seen, this.#create(entity, type === "mob" || type === "npc" ? type : "player"));
  }

  #remove(seen: SeenEntity): void {
    const character = this.others.get(seen);
    this.others.delete(seen);
    if (character && seen.type === "mob" && seen.entity.hp === 0) this.#slain.add(character);
    else character?.destroy();
  }

  #create(fighter: Fighter, standing: Standing): Character {
    const character = new Character(
      this.play.tables.nameOf(fighter),
      fighter,
      standing,
      this.sheets.get(fighter.kindId),
    );
    this.bodies.addChild(character.body);
    this.plates.addChild(character.plate);
    return character;
  }
}
