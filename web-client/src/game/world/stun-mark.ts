import { Container, Graphics, GraphicsContext } from "pixi.js";

const STARS = 3;
const TURN_MS = 900;
const STAR = new GraphicsContext().star(0, 0, 5, 6, 3).fill(0xfff3b8).stroke({ color: 0x14261f, width: 1 });

/** Stars that circle a stunned head. */
export class StunMark extends Container {
  constructor() {
    super({ visible: false, children: Array.from({ length: STARS }, () => new Graphics(STAR)) });
  }

  turnTo(time: number): void {
    this.children.forEach((star, index) => {
      const angle = 2 * Math.PI * (time / TURN_MS + index / STARS);
      star.position.set(15 * Math.cos(angle), 4 * Math.sin(angle));
    });
  }
}
