import { darker, RAMPS, tone, type Color, type Ramp } from "./palette.ts";

/** The side of a tile, in pixels. */
export const TILE = 16;

/** The length of every animation, in frames. */
export const FRAMES = 4;

/** One colour, or a colour (or none) for each position. */
export type Paint = Color | ((x: number, y: number) => Color | undefined);

/** What the letters of a text grid stand for. */
export type Legend = Readonly<Record<string, Color>>;

/** A small picture. Drawing replaces pixels, never blends, and is clipped to the edges. */
export class Pixels {
  readonly width: number;
  readonly height: number;
  readonly colors: (Color | undefined)[];

  constructor(width = TILE, height = TILE) {
    this.width = width;
    this.height = height;
    this.colors = Array.from({ length: width * height });
  }

  get(x: number, y: number): Color | undefined {
    return this.contains(x, y) ? this.colors[y * this.width + x] : undefined;
  }

  set(x: number, y: number, color: Color | undefined): this {
    if (color && this.contains(x, y)) this.colors[y * this.width + x] = color;
    return this;
  }

  rect(left: number, top: number, width: number, height: number, paint: Paint): this {
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        this.set(x, y, typeof paint === "string" ? paint : paint(x, y));
      }
    }
    return this;
  }

  fill(paint: Paint): this {
    return this.rect(0, 0, this.width, this.height, paint);
  }

  ellipse(centerX: number, centerY: number, radiusX: number, radiusY: number, paint: Paint): this {
    return this.fill((x, y) => {
      if (Math.hypot((x + 0.5 - centerX) / radiusX, (y + 0.5 - centerY) / radiusY) > 1) return undefined;
      return typeof paint === "string" ? paint : paint(x, y);
    });
  }

  draw(source: Pixels, left: number, top: number): this {
    return this.rect(left, top, source.width, source.height, (x, y) => source.get(x - left, y - top));
  }

  /** Darkens what is already drawn in a rectangle by one tone. */
  shade(left: number, top: number, width: number, height: number): this {
    return this.rect(left, top, width, height, (x, y) => {
      const color = this.get(x, y);
      return color && darker(color);
    });
  }

  /** Surrounds what is drawn with a line one pixel wide. */
  outline(color: Color): this {
    const shape = this.crop(0, 0, this.width, this.height);
    return this.fill((x, y) => {
      const touches =
        shape.get(x - 1, y) ?? shape.get(x + 1, y) ?? shape.get(x, y - 1) ?? shape.get(x, y + 1);
      return touches && !shape.get(x, y) ? color : undefined;
    });
  }

  crop(left: number, top: number, width = TILE, height = TILE): Pixels {
    return new Pixels(width, height).fill((x, y) => this.get(left + x, top + y));
  }

  private contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}

/** Splits indented lines of text into rows. */
export function textRows(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** Draws a text grid: digits are tones of `ramp`, letters come from `legend` and dots are clear. */
export function sprite(text: string, ramp: Ramp = RAMPS.wood, legend: Legend = {}): Pixels {
  const rows = textRows(text);
  return new Pixels(Math.max(...rows.map((row) => row.length)), rows.length).fill((x, y) => {
    const mark = rows[y]?.[x] ?? ".";
    return /\d/.test(mark) ? tone(ramp, Number(mark)) : legend[mark];
  });
}

/** A legend in which successive letters stand for a ramp's tones, darkest first. */
export function lettered(letters: string, ramp: Ramp): Legend {
  return Object.fromEntries(letters.split("").map((letter, level) => [letter, tone(ramp, level)]));
}

/** Draws every frame of an animation. */
export function animate(drawFrame: (frame: number) => Pixels): Pixels[] {
  return Array.from({ length: FRAMES }, (_, frame) => drawFrame(frame));
}

/** Lays pictures of one size out in rows. */
export function sheetOf(pictures: readonly Pixels[], columns: number): Pixels {
  const { width, height } = pictures[0]!;
  const sheet = new Pixels(columns * width, Math.ceil(pictures.length / columns) * height);
  pictures.forEach((picture, index) =>
    sheet.draw(picture, (index % columns) * width, Math.floor(index / columns) * height),
  );
  return sheet;
}

/** A picture, mirrored left to right. */
export function mirrored(art: Pixels): Pixels {
  return new Pixels(art.width, art.height).fill((x, y) => art.get(art.width - 1 - x, y));
}
