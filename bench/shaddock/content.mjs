// The bundled game, with the workload's open square as its only area.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TILE = 20;

const AREAS = `[[area]]
id = 1
name = "Benchmark"
map = "maps/open.tmx"
`;

// The birth zone covers the map, so the server spreads the players as evenly as the other peers' bots spread themselves.
const openMap = (side) => `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="${side / TILE}" height="${side / TILE}" tilewidth="${TILE}" tileheight="${TILE}" infinite="0">
 <objectgroup id="1" name="zones">
  <object id="1" class="birth" x="0" y="0" width="${side}" height="${side}"/>
 </objectgroup>
</map>
`;

export function writeContent(bundled, folder, side) {
  cpSync(bundled, folder, { recursive: true });
  rmSync(join(folder, 'maps'), { recursive: true });
  mkdirSync(join(folder, 'maps'));
  writeFileSync(join(folder, 'maps/open.tmx'), openMap(side));
  writeFileSync(join(folder, 'areas.toml'), AREAS);
}
