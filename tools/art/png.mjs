import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { PNG } from "pngjs";

/** Writes a canvas. A colour without an alpha byte is opaque. */
export function writePng(path, { width, height, pixels }) {
  const png = new PNG({ width, height });
  pixels.forEach((colour, i) => {
    png.data.writeUInt32BE(colour && ((colour << 8) | (colour >>> 24 || 255)) >>> 0, i * 4);
  });
  mkdirSync(dirname(path), { recursive: true });
  // Flat colours compress best unfiltered and with zlib's default strategy.
  writeFileSync(path, PNG.sync.write(png, { filterType: 0, deflateStrategy: 0 }));
}
