import { Container, Graphics, Text, TextStyle } from "pixi.js";
import { clamp } from "../../sdk";

const INK = 0x14261f;
const BAR_WIDTH = 46;
const BAR_HEIGHT = 5;
const BAR_PITCH = BAR_HEIGHT + 3;

const textStyle = (fill: number, fontSize: number) =>
  new TextStyle({
    fill,
    fontSize,
    fontFamily: "system-ui, sans-serif",
    fontWeight: "700",
    stroke: { color: INK, width: 4, join: "round" },
  });

const LOOKS = {
  hero: { name: textStyle(0xf6dc72, 13), health: 0xb9cf55 },
  player: { name: textStyle(0xffffff, 13), health: 0xb9cf55 },
  mob: { name: textStyle(0xffd9cf, 12), health: 0xf2796b },
  npc: { name: textStyle(0xbfe6ff, 13), health: 0xb9cf55 },
};

export type Standing = keyof typeof LOOKS;

export interface PlateState {
  text: string;
  /** Shares of a whole. Each bar is hidden without one. */
  health?: number;
  cast?: number;
}

/** A name and its bars. It is drawn on the screen, where it stays sharp and clear of roofs, from its foot upwards. */
export class Plate extends Container {
  readonly #name: Text;
  readonly #health: Bar;
  readonly #cast = new Bar(0xf6dc72);

  constructor(standing: Standing) {
    super({ zIndex: Number(standing === "hero") });
    this.#name = new Text({ style: LOOKS[standing].name, anchor: { x: 0.5, y: 1 }, roundPixels: true });
    this.#health = new Bar(LOOKS[standing].health);
    this.addChild(this.#name, this.#health, this.#cast);
  }

  show({ text, health, cast }: PlateState): void {
    this.#name.text = text;
    this.#cast.fillTo(cast);
    this.#health.fillTo(health);
    this.#cast.y = -BAR_PITCH;
    this.#health.y = (cast === undefined ? 0 : -BAR_PITCH) - BAR_PITCH;
    this.#name.y = this.#health.y + (health === undefined ? BAR_PITCH : 0);
  }
}

class Bar extends Container {
  readonly #fill: Graphics;

  constructor(color: number) {
    super({ x: -BAR_WIDTH / 2 });
    const trough = new Graphics({ roundPixels: true }).rect(-1, -1, BAR_WIDTH + 2, BAR_HEIGHT + 2).fill(INK);
    this.#fill = new Graphics({ roundPixels: true }).rect(0, 0, BAR_WIDTH, BAR_HEIGHT).fill(color);
    this.addChild(trough, this.#fill);
  }

  fillTo(share: number | undefined): void {
    this.visible = share !== undefined;
    this.#fill.scale.x = clamp(share ?? 0, 0, 1);
  }
}
