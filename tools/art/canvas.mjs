import { INK } from "./palette.mjs";

/** A grid of 0xRRGGBB colours, where 0 is transparent. Drawing methods chain. */
export class Canvas {
  constructor(width = 32, height = 32) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint32Array(width * height);
  }

  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  get(x, y) {
    return this.contains(x, y) ? this.pixels[y * this.width + x] : 0;
  }

  dot(x, y, colour) {
    if (colour && this.contains(x, y)) this.pixels[y * this.width + x] = colour;
    return this;
  }

  /** Paints each pixel with `shader(x, y)`, unless that gives no colour. */
  fill(shader) {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) this.dot(x, y, shader(x, y));
    }
    return this;
  }

  rect(left, top, width, height, colour) {
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) this.dot(x, y, colour);
    }
    return this;
  }

  /** A rectangle lit from the top left. */
  box(x, y, width, height, ramp) {
    return this.rect(x, y, width, height, ramp[1])
      .rect(x, y, width - 1, height - 1, ramp[2])
      .rect(x, y, width - 1, 1, ramp[3]);
  }

  /** `paint` is a colour, or a function of the position within the unit circle. */
  oval(cx, cy, rx, ry, paint) {
    return this.fill((x, y) => {
      const [u, v] = [(x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry];
      if (u * u + v * v > 1) return 0;
      return typeof paint === "function" ? paint(u, v, x, y) : paint;
    });
  }

  /** An oval lit from the top left. */
  ball(cx, cy, rx, ry, ramp) {
    return this.oval(cx, cy, rx, ry, (u, v) => {
      const distance = Math.hypot(u + 0.3, v + 0.4);
      return ramp[3 - [0.38, 0.95, 1.35].filter((step) => distance > step).length];
    });
  }

  line(x0, y0, x1, y1, colour, size = 1) {
    const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
    for (let i = 0; i <= steps; i++) {
      const at = (from, to) => Math.round(from + ((to - from) * i) / steps);
      this.rect(at(x0, x1), at(y0, y1), size, size, colour);
    }
    return this;
  }

  /** `points` is x, y, x, y...; `paint` is a colour, or a ramp to bevel the shape with. */
  polygon(points, paint) {
    const inside = (x, y) => {
      let crossed = false;
      for (let i = 0; i < points.length; i += 2) {
        const [ax, ay, bx, by] = [0, 1, 2, 3].map((k) => points[(i + k) % points.length]);
        if (ay > y !== by > y && x + 0.5 < ax + ((y + 0.5 - ay) * (bx - ax)) / (by - ay)) {
          crossed = !crossed;
        }
      }
      return crossed;
    };
    return this.fill((x, y) => {
      if (!inside(x, y)) return 0;
      if (!Array.isArray(paint)) return paint;
      if (!inside(x + 2, y) || !inside(x, y + 1)) return paint[1];
      return inside(x - 1, y) && inside(x, y - 1) ? paint[2] : paint[3];
    });
  }

  paste(source, left = 0, top = 0) {
    for (let y = 0; y < source.height; y++) {
      for (let x = 0; x < source.width; x++) this.dot(left + x, top + y, source.get(x, y));
    }
    return this;
  }

  /** Calls `draw` with a blank canvas, and lays the result on this one with an outline. */
  part(draw, outline = INK) {
    const layer = new Canvas(this.width, this.height);
    draw(layer);
    const touches = (x, y) =>
      layer.get(x - 1, y) || layer.get(x + 1, y) || layer.get(x, y - 1) || layer.get(x, y + 1);
    return this.fill((x, y) => layer.get(x, y) || (touches(x, y) && outline));
  }

  mirrored() {
    return new Canvas(this.width, this.height).fill((x, y) => this.get(this.width - 1 - x, y));
  }
}

/** Lays pictures of one size out in rows. */
export function grid(pictures, columns) {
  const { width, height } = pictures[0];
  const sheet = new Canvas(width * columns, height * Math.ceil(pictures.length / columns));
  pictures.forEach((picture, i) => {
    sheet.paste(picture, (i % columns) * width, Math.floor(i / columns) * height);
  });
  return sheet;
}
