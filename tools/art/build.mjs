// Rewrites the PNGs in config/game/art. Run `npm ci` in this folder first.

import { fileURLToPath, URL } from "node:url";
import { boar } from "./boar.mjs";
import { forager } from "./forager.mjs";
import { hare } from "./hare.mjs";
import { hornet } from "./hornet.mjs";
import { items } from "./items.mjs";
import { jackal } from "./jackal.mjs";
import { keeper } from "./keeper.mjs";
import { meadow } from "./meadow.mjs";
import { oldRind } from "./old-rind.mjs";
import { writePng } from "./png.mjs";
import { skills } from "./skills.mjs";
import { figureSheet, walkSheet } from "./walk.mjs";
import { warden } from "./warden.mjs";

function write(name, picture) {
  const url = new URL(`../../config/game/art/${name}.png`, import.meta.url);
  writePng(fileURLToPath(url), picture);
}

write("meadow", meadow());
write("warden", walkSheet(warden));
write("forager", walkSheet(forager));
write("keeper", walkSheet(keeper));
write("hare", figureSheet(hare));
write("boar", figureSheet(boar));
write("hornet", figureSheet(hornet));
write("jackal", figureSheet(jackal));
write("old-rind", figureSheet(oldRind));
for (const [name, icon] of items()) write(`items/${name}`, icon);
for (const [name, icon] of skills()) write(`items/skill-${name}`, icon);
