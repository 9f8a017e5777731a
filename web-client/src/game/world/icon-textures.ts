import { ImageSource, Texture } from "pixi.js";
import type { Content } from "../../sdk";
import { loadImage } from "./images";

/** Item icons, each loaded when it is first needed. */
export class IconTextures {
  readonly #byPath = new Map<string, Promise<Texture | undefined>>();

  constructor(private readonly content: Content) {}

  /** Resolves with nothing if the kind has no icon, or it cannot be loaded. */
  async of(kindId: number): Promise<Texture | undefined> {
    const path = this.content.tables.kind(kindId)?.icon;
    if (!path) return undefined;
    const loading = this.#byPath.get(path) ?? this.#load(path).catch(() => undefined);
    this.#byPath.set(path, loading);
    return loading;
  }

  destroy(): void {
    for (const loading of this.#byPath.values()) void loading.then((texture) => texture?.destroy(true));
  }

  async #load(path: string): Promise<Texture> {
    const resource = await loadImage(this.content.imageUrl(path));
    return new Texture({ source: new ImageSource({ resource, scaleMode: "nearest" }) });
  }
}
