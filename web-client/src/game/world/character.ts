import { Container, Graphics, GraphicsContext, Sprite } from "pixi.js";
import { clamp, type Fighter, type Journey, type Pose, type Position } from "../../sdk";
import type { Camera } from "./camera";
import { Glide } from "./glide";
import { Plate, type Standing } from "./plate";
import { Facing, type SpriteSheet } from "./sprite-sheet";
import { StunMark } from "./stun-mark";

/** How far above the bottom of a frame the feet stand. */
const FOOT_INSET = 4;
const PIXELS_PER_WALK_CYCLE = 110;
/** How far outside the view a character's sprite or name may still reach into it. */
const REACH = 120;
const LUNGE_MS = 220;
const LUNGE_PIXELS = 9;
const FLASH_MS = 160;
const FALL_MS = 250;
const FADE_MS = 800;

const SHADOW = new GraphicsContext().ellipse(0, 0, 10, 4).fill({ color: 0x10201a, alpha: 0.35 });

export interface Activity {
  isStunned: boolean;
  /** How much of its cast is done, if it is casting. */
  cast?: number;
}

/** One walker: a body on the map, and a plate on the screen. */
export class Character {
  readonly body = new Container();
  readonly plate: Plate;
  /** As last drawn. */
  pose: Pose = { x: 0, y: 0 };
  readonly #sprite = new Sprite({ anchor: { x: 0.5, y: 1 }, y: FOOT_INSET });
  readonly #stars = new StunMark();
  readonly #glide = new Glide();
  #facing = Facing.Down;
  #hasChanged = false;
  #lunge = { heading: 0, at: -Infinity };
  #struckAt = -Infinity;
  #diedAt?: number;

  /** `fighter` is the mirror's own, and so stays current. A kind with no sheet shows as a shadow and a name. */
  constructor(
    readonly name: string,
    readonly fighter: Fighter,
    private readonly standing: Standing,
    private readonly sheet: SpriteSheet | undefined,
  ) {
    const shadow = new Graphics(SHADOW);
    shadow.scale.set(Math.max(1, this.width / 32));
    this.#stars.y = FOOT_INSET + 6 - this.height;
    this.body.addChild(shadow, this.#sprite, this.#stars);
    this.plate = new Plate(standing);
  }

  get width(): number {
    return this.sheet?.frameWidth ?? 0;
  }

  get height(): number {
    return this.sheet?.frameHeight ?? 0;
  }

  /** The top of its frame, on the map. */
  get crown(): Position {
    return { x: this.pose.x, y: this.pose.y + FOOT_INSET - this.height };
  }

  /** Whether it is on the screen, and looks different from the frame before. */
  get isMoving(): boolean {
    return this.#hasChanged && this.body.visible;
  }

  get hasFaded(): boolean {
    return this.body.alpha === 0;
  }

  lungeAt(victim: Position): void {
    const heading = Math.atan2(victim.y - this.pose.y, victim.x - this.pose.x);
    this.#lunge = { heading, at: performance.now() };
    this.#facing = facingOf(heading);
  }

  flinch(): void {
    this.#struckAt = performance.now();
  }

  advance(journey: Journey, time: number): void {
    const last = this.pose;
    this.pose = this.#glide.poseAt(journey, time);
    const { x, y, heading } = this.pose;
    this.#hasChanged = x !== last.x || y !== last.y || heading !== last.heading;
    if (heading !== undefined) this.#facing = facingOf(heading);
    if (!this.sheet) return;
    const cycles = ((time - journey.startsAt) * journey.speed) / 1000 / PIXELS_PER_WALK_CYCLE;
    this.#sprite.texture =
      heading === undefined ? this.sheet.standing(this.#facing) : this.sheet.walking(this.#facing, cycles);
  }

  /** Shows how its fight goes. Call it after `advance`. */
  act({ isStunned, cast }: Activity): void {
    const now = performance.now();
    const { hp = 0, maxHp, level } = this.fighter;
    const isMob = this.standing === "mob";
    const isDead = maxHp > 0 && hp === 0;
    this.#diedAt = isDead ? (this.#diedAt ?? now) : undefined;
    const deadFor = now - (this.#diedAt ?? now);
    const [lunging, isFlashing] = [(now - this.#lunge.at) / LUNGE_MS, now - this.#struckAt < FLASH_MS];

    const thrust = lunging < 1 ? LUNGE_PIXELS * Math.sin(Math.PI * lunging) : 0;
    const fallen = clamp(deadFor / FALL_MS, 0, 1);
    // It turns about its feet, so it is slid back over its shadow.
    const slide = (fallen * this.height) / 2;
    const { heading } = this.#lunge;
    this.#sprite.position.set(
      thrust * Math.cos(heading) - slide,
      FOOT_INSET * (1 - 2 * fallen) + thrust * Math.sin(heading),
    );
    this.#sprite.angle = 90 * fallen;
    this.#sprite.tint = isFlashing ? 0xff6a5a : isDead ? 0xa8a8a8 : 0xffffff;
    if (isMob) this.body.alpha = this.plate.alpha = 1 - clamp(deadFor / FADE_MS, 0, 1) ** 2;
    this.#stars.visible = isStunned;
    if (isStunned) this.#stars.turnTo(now);
    this.plate.show({
      text: isMob ? `${this.name} · Lv ${level}` : this.name,
      health: !isDead && (isMob || hp < maxHp) ? hp / maxHp : undefined,
      cast,
    });
    this.#hasChanged ||= lunging < 1 || isFlashing || isStunned || cast !== undefined || (isDead && deadFor < FADE_MS);
  }

  place(camera: Camera): void {
    const { x, y } = camera.snap(this.pose);
    const { left, right, top, bottom } = camera.view;
    const visible = x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
    this.body.visible = this.plate.visible = visible;
    if (!visible) return;
    this.body.position.set(x, y);
    this.body.zIndex = y;
    this.plate.position.copyFrom(camera.toScreen({ x, y: y + FOOT_INSET - this.height }));
  }

  /** Whether a place on the map is on the body. A frame's sides are mostly empty, but a mob is small and moves. */
  covers({ x, y }: Position): boolean {
    const margin = this.standing === "mob" ? 8 : 0;
    const aboveBottom = this.pose.y + FOOT_INSET - y;
    const isLevel = aboveBottom >= -margin && aboveBottom < this.height + margin;
    return isLevel && Math.abs(x - this.pose.x) < this.width * 0.4 + margin;
  }

  destroy(): void {
    this.body.destroy({ children: true });
    this.plate.destroy({ children: true });
  }
}

/** Sideways wins a diagonal, since a profile reads best as walking. */
function facingOf(heading: number): Facing {
  const [east, south] = [Math.cos(heading), Math.sin(heading)];
  if (Math.abs(south) > 1.2 * Math.abs(east)) return south > 0 ? Facing.Down : Facing.Up;
  return east > 0 ? Facing.Right : Facing.Left;
}
