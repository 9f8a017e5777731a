import { Container, Ticker, type Renderer } from "pixi.js";
import { CollisionGrid, type Content, type Position, type Role, type Scene } from "../../sdk";
import { Camera } from "./camera";
import { Cast } from "./cast";
import { ChunkedLayer } from "./chunked-layer";
import { Marker } from "./marker";
import { sharedRenderer } from "./renderer";
import { SpriteSheet } from "./sprite-sheet";
import { loadPainters, type Painter } from "./tile-painter";
import { ViewReporter } from "./view-reporter";

/** Draws a scene, and turns places on the screen into walks. */
export class World {
  readonly cast: Cast;
  readonly #camera: Camera;
  readonly #layers: ChunkedLayer[];
  readonly #marker = new Marker();
  /** All that is in map coordinates. */
  readonly #map = new Container();
  readonly #stage = new Container();
  readonly #ticker = new Ticker();
  readonly #viewReporter: ViewReporter;

  /** `report` hears of every request that fails. */
  static async load(scene: Scene, roles: Role[], content: Content, report: (error: unknown) => void): Promise<World> {
    const map = await content.map(scene.map.url);
    const grid = new CollisionGrid(map);
    const [renderer, painters, sheets] = await Promise.all([
      sharedRenderer(),
      loadPainters(map, grid, content),
      Promise.all(roles.map(async (role) => [role.id, await SpriteSheet.load(role, content)] as const)),
    ]);
    return new World(scene, renderer, grid, report, painters, new Map(sheets));
  }

  private constructor(
    readonly scene: Scene,
    private readonly renderer: Renderer,
    private readonly grid: CollisionGrid,
    private readonly report: (error: unknown) => void,
    painters: { below: Painter; above: Painter },
    sheets: ReadonlyMap<number, SpriteSheet>,
  ) {
    this.cast = new Cast(scene, sheets);
    this.cast.advance();
    this.#camera = new Camera(scene.map);
    this.#viewReporter = new ViewReporter((width, height) => void scene.changeView(width, height).catch(report));
    const [below, above] = [new ChunkedLayer(painters.below), new ChunkedLayer(painters.above)];
    this.#layers = [below, above];
    this.#map.addChild(below, this.#marker, this.cast.bodies, above);
    this.#stage.addChild(this.#map, this.cast.plates);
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
    this.#draw(0);
    this.#ticker.start();
  }

  walkTo(onScreen: Position): void {
    const { x, y } = this.#camera.toMap(onScreen);
    const target = this.grid.nearestOpen({ x: Math.floor(x), y: Math.floor(y) });
    if (!target) return;
    this.#marker.dropAt(target);
    this.scene.hero.walkTo(target, this.grid).catch(this.report);
  }

  destroy(): void {
    this.#ticker.destroy();
    this.cast.destroy();
    this.#marker.destroy();
    this.#stage.destroy({ children: true });
  }

  #draw(elapsedMs: number): void {
    const camera = this.#camera;
    const { hero } = this.cast;
    this.cast.advance();
    const focus = camera.snap(hero.pose);
    camera.follow(focus);
    this.#viewReporter.update(camera.view, focus);
    this.cast.place(camera);
    this.#marker.advance(elapsedMs, hero.pose.heading !== undefined);
    for (const layer of this.#layers) layer.cover(camera.view);
    this.#map.scale.set(camera.zoom);
    this.#map.position.copyFrom(camera.toScreen({ x: 0, y: 0 }));
    this.renderer.render(this.#stage);
  }
}
