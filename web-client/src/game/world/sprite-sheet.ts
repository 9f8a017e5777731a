import { ImageSource, Rectangle, Texture } from "pixi.js";
import type { Content, Sprite } from "../../sdk";
import { loadImage } from "./images";

/** The rows of a sheet. */
export enum Facing {
  Down,
  Left,
  Right,
  Up,
}

/** The frames of one kind of character. */
export class SpriteSheet {
  readonly #source: ImageSource;
  readonly #rows: Texture[][];

  static async load(sprite: Sprite, content: Content): Promise<SpriteSheet> {
    return new SpriteSheet(await loadImage(content.imageUrl(sprite.image)), sprite.frameWidth, sprite.frameHeight);
  }

  private constructor(
    image: HTMLImageElement,
    readonly frameWidth: number,
    readonly frameHeight: number,
  ) {
    const source = new ImageSource({ resource: image, scaleMode: "nearest" });
    this.#source = source;
    this.#rows = Array.from({ length: image.height / frameHeight }, (_, row) =>
      Array.from({ length: image.width / frameWidth }, (_, column) => {
        const frame = new Rectangle(column * frameWidth, row * frameHeight, frameWidth, frameHeight);
        return new Texture({ source, frame });
      }),
    );
  }

  standing(facing: Facing): Texture {
    return this.#rows[facing]?.[0] ?? Texture.EMPTY;
  }

  /** `cycles` counts whole walk cycles, with a fraction. */
  walking(facing: Facing, cycles: number): Texture {
    const row = this.#rows[facing] ?? [];
    return row[1 + Math.floor((cycles % 1) * (row.length - 1))] ?? this.standing(facing);
  }

  destroy(): void {
    for (const texture of this.#rows.flat()) texture.destroy();
    this.#source.destroy();
  }
}
