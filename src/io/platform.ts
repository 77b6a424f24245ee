import type { TilewrightError } from "../core/errors.ts";
import type { ImagePixels } from "../core/image.ts";
import type { Limits } from "../core/limits.ts";
import type { Source } from "../formats/source.ts";
import type { LoadImageOptions, ResourceReader } from "./options.ts";
import type { Shared } from "./shared.ts";

/** What a platform's reader is told of the load that it serves. */
export interface ReaderSetup extends Pick<LoadImageOptions, "root" | "allowNetwork"> {
  /** The locations that the caller named, as opposed to those that a map names. */
  named: readonly string[];
  limits: Limits;
  warn(warning: TilewrightError): void;
}

/** What differs between a browser and Node when loading. */
export interface Platform {
  /** Whether a load decodes every cell. A server has no first frame to hurry for, and must know that an upload is sound. */
  readonly decodesAtOnce?: boolean;
  /** Makes a location that the caller gave absolute. "" stands for a file in the current folder. */
  absolute(location: string): string;
  createReader(setup: ReaderSetup): ResourceReader;
  /** Decodes an image, or gives undefined where nothing can be drawn anyway. */
  decodeImage(bytes: Uint8Array): Promise<ImagePixels | undefined>;
  /**
   * Makes an image of what is drawn on a blank canvas, or gives undefined where nothing can be drawn anyway.
   * A large one may be painted strip by strip, on a context whose transform moves it up.
   */
  paintImage(
    width: number,
    height: number,
    paint: (context: CanvasRenderingContext2D) => void,
  ): Promise<ImagePixels | undefined>;
  /** The names of the files in the folder that holds a file, or undefined if that can't be listed from here. */
  listBeside?(file: string, root: string | undefined): Promise<string[] | undefined>;
  /** Makes the tileset in a file once, where several paths may lead to one file. */
  shareTileset?<T extends object>(file: Source, make: () => Promise<T>, shared: Shared): Promise<T>;
  /** Looks for the Tiled project that a map belongs to. */
  findProject?(map: string, root: string | undefined): Promise<string | undefined>;
}
