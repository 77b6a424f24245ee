import { signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { Point, TileLayer } from "tilewright";
import type { Transaction } from "tilewright/edit";
import type { LayerSpace } from "../stage/layer-space.ts";
import type { ScreenPen } from "../stage/screen-pen.ts";

/** The pointer, in CSS pixels of the stage, with the keys that are held. */
export interface Pointer extends Point {
  readonly shift: boolean;
  /** Ctrl, or on a Mac Command. */
  readonly ctrl: boolean;
  readonly alt: boolean;
  /** Whether it is the right button that is down. */
  readonly secondary: boolean;
}

/** One use of a tool, from a press to its end. All that it changes is one step, which Escape takes back. */
export interface Gesture {
  move?(pointer: Pointer): void;
  /** The button is released. It returns true to go on to another press, as a polygon does. */
  release?(pointer: Pointer): boolean | void;
  /** It ends, and its changes are kept. */
  finish?(): void;
  draw?(pen: ScreenPen): void;
}

/** A way of editing with the pointer. */
export interface Tool {
  readonly name: string;
  /** Its shortcut, on its own kind of layer. */
  readonly key: string;
  readonly icon: LucideIcon;
  readonly hint: string;
  /** The kind of layer that it works on. One for marks finds its own. */
  readonly on: "tile" | "object" | "marks";
  /** Whether it may start on a layer that is locked or hidden. */
  readonly harmless?: boolean;
  /** Starts a gesture, or gives words that say why it can't. */
  start(space: LayerSpace, pointer: Pointer, transaction: Transaction): Gesture | string;
  /** Paints what a press would on a layer that is only for show. */
  preview?(ghost: TileLayer, space: LayerSpace, pointer: Pointer): void;
  /** Draws its cursor or handles between gestures, and may give a CSS cursor. */
  hover?(pen: ScreenPen, space: LayerSpace, pointer: Pointer): string | void;
}

/** The settings of the tools. */
export const settings = {
  outline: signal(false),
  eraserSize: signal(1),
  wholeCells: signal(false),
  /** The part of a cell that objects snap to; 0 for whole pixels. */
  snap: signal(1),
};
