// Rewrites the PNGs in config/game/art. Run `npm ci` in this folder first.

import { fileURLToPath, URL } from "node:url";
import { forager } from "./forager.mjs";
import { items } from "./items.mjs";
import { meadow } from "./meadow.mjs";
import { writePng } from "./png.mjs";
import { walkSheet } from "./walk.mjs";
import { warden } from "./warden.mjs";

function write(name, picture) {
  const url = new URL(`../../config/game/art/${name}.png`, import.meta.url);
  writePng(fileURLToPath(url), picture);
}

write("meadow", meadow());
write("warden", walkSheet(warden));
write("forager", walkSheet(forager));
for (const [name, icon] of items()) write(`items/${name}`, icon);
