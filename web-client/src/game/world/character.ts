import { Container, Graphics, GraphicsContext, Sprite, Text, TextStyle } from "pixi.js";
import type { Journey, Pose, Position } from "../../sdk";
import type { Camera } from "./camera";
import { Glide } from "./glide";
import { Facing, type SpriteSheet } from "./sprite-sheet";

/** How far above the bottom of a frame the feet stand. */
const FOOT_INSET = 4;
const PIXELS_PER_WALK_CYCLE = 110;
/** How far outside the view a character's sprite or name may still reach into it. */
const REACH = 120;

const SHADOW = new GraphicsContext().ellipse(0, 0, 10, 4).fill({ color: 0x10201a, alpha: 0.35 });
const nameStyle = (fill: number) =>
  new TextStyle({
    fill,
    fontFamily: "system-ui, sans-serif",
    fontSize: 13,
    fontWeight: "700",
    stroke: { color: 0x14261f, width: 4, join: "round" },
  });
const OWN_NAME = nameStyle(0xf6dc72);
const OTHER_NAME = nameStyle(0xffffff);

/** One walker: a body on the map, and a name plate on the screen, where it stays sharp and clear of roofs. */
export class Character {
  readonly body = new Container();
  readonly plate: Text;
  /** As last drawn. */
  pose: Pose = { x: 0, y: 0 };
  /** Whether the last `advance` changed its pose. */
  isMoving = false;
  readonly #sprite = new Sprite({ anchor: { x: 0.5, y: 1 }, y: FOOT_INSET });
  readonly #glide = new Glide();
  #facing = Facing.Down;

  /** A kind that the content has no sheet for shows as a shadow and a name. */
  constructor(
    readonly name: string,
    private readonly sheet: SpriteSheet | undefined,
    isHero: boolean,
  ) {
    this.body.addChild(new Graphics(SHADOW), this.#sprite);
    const style = isHero ? OWN_NAME : OTHER_NAME;
    this.plate = new Text({ text: name, style, anchor: { x: 0.5, y: 1 }, roundPixels: true, zIndex: Number(isHero) });
  }

  advance(journey: Journey, time: number): void {
    const last = this.pose;
    this.pose = this.#glide.poseAt(journey, time);
    const { x, y, heading } = this.pose;
    this.isMoving = x !== last.x || y !== last.y || heading !== last.heading;
    if (heading !== undefined) this.#facing = facingOf(heading);
    if (!this.sheet) return;
    const cycles = ((time - journey.startsAt) * journey.speed) / 1000 / PIXELS_PER_WALK_CYCLE;
    this.#sprite.texture =
      heading === undefined ? this.sheet.standing(this.#facing) : this.sheet.walking(this.#facing, cycles);
  }

  place(camera: Camera): void {
    const { x, y } = camera.snap(this.pose);
    const { left, right, top, bottom } = camera.view;
    const visible = x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
    this.body.visible = this.plate.visible = visible;
    if (!visible) return;
    this.body.position.set(x, y);
    this.body.zIndex = y;
    this.plate.position.copyFrom(camera.toScreen({ x, y: y + FOOT_INSET - (this.sheet?.frameHeight ?? 0) }));
  }

  /** Whether a place on the map is on the body. A frame's sides are mostly empty. */
  covers({ x, y }: Position): boolean {
    const { frameWidth = 0, frameHeight = 0 } = this.sheet ?? {};
    const aboveBottom = this.pose.y + FOOT_INSET - y;
    return Math.abs(x - this.pose.x) < frameWidth * 0.4 && aboveBottom >= 0 && aboveBottom < frameHeight;
  }

  destroy(): void {
    this.body.destroy({ children: true });
    this.plate.destroy();
  }
}

/** Sideways wins a diagonal, since a profile reads best as walking. */
function facingOf(heading: number): Facing {
  const [east, south] = [Math.cos(heading), Math.sin(heading)];
  if (Math.abs(south) > 1.2 * Math.abs(east)) return south > 0 ? Facing.Down : Facing.Up;
  return east > 0 ? Facing.Right : Facing.Left;
}
