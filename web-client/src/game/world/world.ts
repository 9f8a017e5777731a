import { Container, Ticker, type Renderer } from "pixi.js";
import { CollisionGrid, type Position } from "../../sdk";
import type { Play } from "../play";
import { Camera } from "./camera";
import { ChunkedLayer } from "./chunked-layer";
import { showFightEffects } from "./fight-effects";
import { Floaters } from "./floaters";
import { Ground } from "./ground";
import { Marker } from "./marker";
import { sharedRenderer } from "./renderer";
import { SpriteSheet } from "./sprite-sheet";
import { TargetRing } from "./target-ring";
import { loadPainters, type Painter } from "./tile-painter";
import { Troupe } from "./troupe";
import { ViewReporter } from "./view-reporter";

/** A picture in which nothing moves is redrawn only this often, which spares batteries. */
const STILL_FRAME_MS = 250;

/** Draws a scene, and turns places on the screen into deeds. */
export class World {
  readonly troupe: Troupe;
  readonly floaters = new Floaters();
  readonly ground: Ground;
  readonly #camera: Camera;
  readonly #stopEffects: () => void;
  readonly #layers: ChunkedLayer[];
  readonly #marker = new Marker();
  readonly #ring = new TargetRing();
  /** All that is in map coordinates. */
  readonly #map = new Container();
  readonly #stage = new Container();
  readonly #ticker = new Ticker();
  readonly #viewReporter: ViewReporter;
  #nextStillFrame = 0;

  static async load(play: Play): Promise<World> {
    const { content } = play;
    const map = await content.areaMap();
    const grid = new CollisionGrid(map);
    const sheets = content.tables.rows.roles.flatMap(({ id, sprite }) =>
      sprite ? [SpriteSheet.load(sprite, content).then((sheet) => [id, sheet] as const)] : [],
    );
    const [renderer, painters, loadedSheets] = await Promise.all([
      sharedRenderer(),
      loadPainters(map, grid, content),
      Promise.all(sheets),
    ]);
    return new World(play, renderer, grid, painters, new Map(loadedSheets));
  }

  private constructor(
    private readonly play: Play,
    private readonly renderer: Renderer,
    private readonly grid: CollisionGrid,
    painters: { below: Painter; above: Painter },
    sheets: ReadonlyMap<number, SpriteSheet>,
  ) {
    const { scene } = play;
    this.troupe = new Troupe(play, sheets);
    this.troupe.advance();
    this.ground = new Ground(play, this.troupe);
    this.#stopEffects = showFightEffects(play, this.troupe, this.floaters);
    this.#camera = new Camera(scene.map);
    this.#viewReporter = new ViewReporter((width, height) => play.attempt(scene.changeView(width, height)));
    const [below, above] = [new ChunkedLayer(painters.below), new ChunkedLayer(painters.above)];
    this.#layers = [below, above];
    this.#map.addChild(below, this.#marker, this.#ring, this.ground.bodies, this.troupe.bodies, above);
    this.#stage.addChild(this.#map, this.ground.labels, this.troupe.plates);
    this.#ticker.add(({ elapsedMS }) => this.#draw(elapsedMS));
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.canvas;
  }

  /** Fits the picture to a screen of this size in CSS pixels. The first call starts the drawing. */
  resize(width: number, height: number): void {
    // The page can still report a size between this world's end and the next screen.
    if (this.#stage.destroyed) return;
    this.renderer.resize(width, height, devicePixelRatio);
    this.#camera.resize(width, height, devicePixelRatio);
    // Resizing blanks the canvas, which would flash until the next frame.
    this.#nextStillFrame = 0;
    this.#draw(0);
    this.#ticker.start();
  }

  /** Does what suits the thing at a place on the screen, or else walks there. An enemy comes before the loot under it. */
  press(onScreen: Position): void {
    const { fight, errands } = this.play;
    const place = this.#camera.toMap(onScreen);
    const characters = this.troupe.at(place);
    const [enemy, item] = [characters.find((seen) => fight.isEnemy(seen)), this.ground.itemAt(place)];
    const friend = characters.find(({ type }) => type !== "mob");
    errands.speech.value = undefined;
    if (enemy) fight.attack(enemy);
    else if (item) errands.pickUp(item);
    else if (friend?.type === "npc") errands.talkTo(friend);
    else if (friend) this.play.invite(friend);
    else this.#walkTo(place);
  }

  destroy(): void {
    this.#ticker.destroy();
    this.#stopEffects();
    this.ground.destroy();
    this.troupe.destroy();
    this.#marker.destroy();
    this.#ring.destroy();
    this.#stage.destroy({ children: true });
  }

  #walkTo({ x, y }: Position): void {
    const target = this.grid.nearestOpen({ x: Math.floor(x), y: Math.floor(y) });
    if (!target) return;
    const { fight, scene, notices } = this.play;
    // The server would refuse, and the hero be seen to set off and slide back.
    if (fight.isStunned(scene.hero.player)) {
      notices.show("You are stunned.");
      return;
    }
    this.#marker.dropAt(target);
    this.play.attempt(scene.hero.walkTo(target, this.grid));
  }

  #draw(elapsedMs: number): void {
    const camera = this.#camera;
    const { hero } = this.troupe;
    this.troupe.advance();
    const focus = camera.snap(hero.pose);
    camera.follow(focus);
    this.#viewReporter.update(camera.view, focus);
    this.troupe.place(camera);
    this.ground.draw(camera, elapsedMs);
    const target = this.play.fight.target.value;
    this.#ring.surround(target && this.troupe.others.get(target));
    this.floaters.place(camera);
    this.#marker.advance(elapsedMs, hero.pose.heading !== undefined);
    for (const layer of this.#layers) layer.cover(camera.view);
    this.#map.scale.set(camera.zoom);
    this.#map.position.copyFrom(camera.toScreen({ x: 0, y: 0 }));

    const isMoving = this.troupe.isMoving || this.ground.isMoving || this.#marker.alpha > 0;
    if (!isMoving && performance.now() < this.#nextStillFrame) return;
    // The frame after a movement shows how it ended.
    this.#nextStillFrame = isMoving ? 0 : performance.now() + STILL_FRAME_MS;
    this.renderer.render(this.#stage);
  }
}
