// Swaps Pixi's generated code for plain functions: the page's content security policy forbids eval.
import "pixi.js/unsafe-eval";
import { autoDetectRenderer, type Renderer } from "pixi.js";

let shared: Promise<Renderer> | undefined;

/** One renderer serves every world that the page shows, as browsers ration graphics contexts. */
export function sharedRenderer(): Promise<Renderer> {
  return (shared ??= autoDetectRenderer({ background: 0x14261f, autoDensity: true }));
}
