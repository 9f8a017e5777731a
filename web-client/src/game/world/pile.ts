import { Container, Graphics, GraphicsContext, Sprite, Text, TextStyle, type Texture } from "pixi.js";
import type { Entity, Position } from "../../sdk";
import { shortCount } from "../item-text";
import type { Camera } from "./camera";

const ICON_SIZE = 24;
const TOSS_MS = 350;
const TOSS_HEIGHT = 26;
const LEAVING_MS = 300;
const RESERVED_ALPHA = 0.4;
/** Places around a character's feet, an icon apart. */
const OFFSETS = [
  { x: -30, y: 0 },
  { x: 30, y: 0 },
  { x: -15, y: 24 },
  { x: 15, y: 24 },
  { x: -45, y: 24 },
  { x: 45, y: 24 },
  { x: -60, y: 0 },
  { x: 60, y: 0 },
];

const GLOW = new GraphicsContext().ellipse(0, 9, 12, 5).fill({ color: 0xfff3b8, alpha: 0.45 });
const PARCEL = new GraphicsContext().roundRect(-7, -6, 14, 14, 3).fill(0xc9a35e).stroke({ color: 0x14261f, width: 1 });
const COUNT = new TextStyle({
  fill: 0xffffff,
  fontFamily: "system-ui, sans-serif",
  fontSize: 12,
  fontWeight: "700",
  stroke: { color: 0x14261f, width: 4, join: "round" },
});

/** One stack on the ground: an icon on the map, and its count on the screen. */
export class Pile {
  readonly body = new Container();
  readonly label: Text;
  /** Where it is drawn at rest. Things land at their owner's feet, where they would hide under it and each other. */
  readonly spot: Position;
  #toss?: { from: Position; age: number };
  #leavingFor?: number;
  #taker?: { pose: Position };

  constructor(
    readonly entity: Entity,
    icon: Promise<Texture | undefined>,
  ) {
    const { entityId, x, y, count } = entity;
    const offset = OFFSETS[entityId % OFFSETS.length] ?? { x: 0, y: 0 };
    this.spot = { x: x + offset.x, y: y + offset.y };
    this.label = new Text({ text: count > 1 ? shortCount(count) : "", style: COUNT, anchor: 0.5, roundPixels: true });
    this.body.addChild(new Graphics(GLOW));
    void icon.then((texture) => {
      if (this.body.destroyed) return;
      this.body.addChild(
        texture ? new Sprite({ texture, anchor: 0.5, width: ICON_SIZE, height: ICON_SIZE }) : new Graphics(PARCEL),
      );
    });
  }

  get hasFaded(): boolean {
    return (this.#leavingFor ?? 0) >= LEAVING_MS;
  }

  get isMoving(): boolean {
    return this.#toss !== undefined || this.#leavingFor !== undefined;
  }

  tossFrom(from: Position): void {
    this.#toss = { from, age: 0 };
  }

  /** Starts to fade. */
  leave(): void {
    this.#leavingFor = 0;
  }

  /** Makes it fly to a character as it fades. */
  drawTo(taker: { pose: Position }): void {
    this.#taker = taker;
  }

  draw(camera: Camera, elapsedMs: number, isReserved: boolean): void {
    let alpha = isReserved ? RESERVED_ALPHA : 1;
    let { x, y } = this.spot;
    const shiftTo = (other: Position, share: number) => {
      x += (other.x - x) * share;
      y += (other.y - y) * share;
    };
    if (this.#toss) {
      const flown = Math.min(1, (this.#toss.age += elapsedMs) / TOSS_MS);
      shiftTo(this.#toss.from, 1 - flown);
      y -= TOSS_HEIGHT * Math.sin(Math.PI * flown);
      if (flown === 1) this.#toss = undefined;
    }
    if (this.#leavingFor !== undefined) {
      const faded = Math.min(1, (this.#leavingFor += elapsedMs) / LEAVING_MS);
      if (this.#taker) shiftTo(this.#taker.pose, faded);
      alpha *= 1 - faded ** 2;
    }
    this.body.alpha = this.label.alpha = alpha;
    this.body.position.copyFrom(camera.snap({ x, y }));
    this.label.position.copyFrom(camera.toScreen({ x: x + ICON_SIZE * 0.4, y: y + ICON_SIZE * 0.4 }));
  }

  destroy(): void {
    this.body.destroy({ children: true });
    this.label.destroy();
  }
}
