// What is needed of an Aseprite file to draw it. A colour is a word with red in its lowest byte, and alpha in its highest.

/** An Aseprite file whose pixels are still packed. */
export interface AseDocument {
  readonly width: number;
  readonly height: number;
  /** 4 for RGBA, 2 for grayscale, 1 for indexed. */
  readonly pixelBytes: number;
  readonly transparentIndex: number;
  readonly layers: AseLayer[];
  /** By id. One that lies in another file is left out. */
  readonly tilesets: Map<number, AseTileset>;
  readonly frames: AseFrame[];
}

/** A layer or a group. */
export interface AseLayer {
  /** False if it or a group round it is hidden, or it is only a reference to trace. */
  readonly shown: boolean;
  readonly background: boolean;
  readonly blendMode: number;
  /** From 0 to 255. */
  readonly opacity: number;
  readonly tileset: number | undefined;
}

/** One frame of the animation. */
export interface AseFrame {
  /** By the index of their layers. */
  readonly cels: Map<number, Cel>;
  readonly palette: Uint32Array;
}

/** What one layer holds in one frame. */
export interface Cel {
  readonly layer: number;
  readonly x: number;
  readonly y: number;
  /** From 0 to 255. */
  readonly opacity: number;
  /** How many layers later than its own it is drawn. */
  readonly z: number;
  readonly raster: Raster;
}

/** A rectangle of pixels, or with `masks` of tiles. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  /** The bytes of one pixel or tile. */
  readonly itemBytes: number;
  readonly data: Uint8Array;
  readonly compressed: boolean;
  /** Which bits of a tile say what. */
  readonly masks?: Readonly<Record<"id" | "flipX" | "flipY" | "flipDiagonal", number>> | undefined;
}

/** The tiles of tilemap layers, in one column. */
export interface AseTileset {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly count: number;
  readonly raster: Raster;
}

/** The error for a file that does not follow the format. */
export function damaged(what: string): Error {
  return new Error(`the Aseprite file is damaged: ${what}`);
}
