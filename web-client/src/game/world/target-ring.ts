import { Graphics } from "pixi.js";
import type { Character } from "./character";

/** The ring under the enemy that the player has singled out. */
export class TargetRing extends Graphics {
  #radius = 0;

  /** Call it once the character has been placed. */
  surround(character: Character | undefined): void {
    this.visible = character?.body.visible ?? false;
    if (!character) return;
    this.position.copyFrom(character.body.position);
    const radius = Math.max(16, character.width / 2);
    if (radius === this.#radius) return;
    this.#radius = radius;
    this.clear();
    this.ellipse(0, 1, radius, radius * 0.45).stroke({ color: 0x14261f, alpha: 0.45, width: 2 });
    this.ellipse(0, 0, radius, radius * 0.45)
      .fill({ color: 0xf2796b, alpha: 0.25 })
      .stroke({ color: 0xff6a5a, width: 2 });
  }
}
