import { Container, Ticker, type Renderer } from "pixi.js";
import { CollisionGrid, type Position, type SeenEntity } from "../../sdk";
import type { Play } from "../play";
import { Camera } from "./camera";
import { Cast } from "./cast";
import { ChunkedLayer } from "./chunked-layer";
import { Errand } from "./errand";
import { Ground } from "./ground";
import { Marker } from "./marker";
import { sharedRenderer } from "./renderer";
import { SpriteSheet } from "./sprite-sheet";
import { loadPainters, type Painter } from "./tile-painter";
import { ViewReporter } from "./view-reporter";

/** A picture in which nothing moves is redrawn only this often, which spares batteries. */
const STILL_FRAME_MS = 250;

/** Draws a scene, and turns places on the screen into deeds. */
export class World {
  readonly cast: Cast;
  readonly ground: Ground;
  readonly #camera: Camera;
  readonly #errand: Errand;
  readonly #layers: ChunkedLayer[];
  readonly #marker = new Marker();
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
    this.cast = new Cast(scene, sheets);
    this.cast.advance();
    this.ground = new Ground(play, this.cast);
    this.#errand = new Errand(play);
    this.#camera = new Camera(scene.map);
    this.#viewReporter = new ViewReporter((width, height) => play.attempt(scene.changeView(width, height)));
    const [below, above] = [new ChunkedLayer(painters.below), new ChunkedLayer(painters.above)];
    this.#layers = [below, above];
    this.#map.addChild(below, this.#marker, this.ground.bodies, this.cast.bodies, above);
    this.#stage.addChild(this.#map, this.ground.labels, this.cast.plates);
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

  /** Picks up the item at a place on the screen, invites the player there, or else walks there. */
  press(onScreen: Position): void {
    const place = this.#camera.toMap(onScreen);
    const [item, player] = [this.ground.itemAt(place), this.cast.playerAt(place)];
    if (item) this.pickUp(item);
    else if (player) this.play.invite(player);
    else this.#walkTo(place);
  }

  pickUp(item: SeenEntity): void {
    if (!this.#errand.canReach(item)) this.#walkTo(item.entity);
    this.#errand.begin(item);
  }

  destroy(): void {
    this.#ticker.destroy();
    this.ground.destroy();
    this.cast.destroy();
    this.#marker.destroy();
    this.#stage.destroy({ children: true });
  }

  #walkTo({ x, y }: Position): void {
    const target = this.grid.nearestOpen({ x: Math.floor(x), y: Math.floor(y) });
    if (!target) return;
    this.#errand.abandon();
    this.#marker.dropAt(target);
    this.play.attempt(this.play.scene.hero.walkTo(target, this.grid));
  }

  #draw(elapsedMs: number): void {
    const camera = this.#camera;
    const { hero } = this.cast;
    this.cast.advance();
    const focus = camera.snap(hero.pose);
    camera.follow(focus);
    this.#viewReporter.update(camera.view, focus);
    this.cast.place(camera);
    this.ground.draw(camera, elapsedMs);
    this.#errand.advance();
    this.#marker.advance(elapsedMs, hero.pose.heading !== undefined);
    for (const layer of this.#layers) layer.cover(camera.view);
    this.#map.scale.set(camera.zoom);
    this.#map.position.copyFrom(camera.toScreen({ x: 0, y: 0 }));

    const isMoving = this.cast.isMoving || this.ground.isMoving || this.#marker.alpha > 0;
    if (!isMoving && performance.now() < this.#nextStillFrame) return;
    // The frame after a movement shows how it ended.
    this.#nextStillFrame = isMoving ? 0 : performance.now() + STILL_FRAME_MS;
    this.renderer.render(this.#stage);
  }
}
