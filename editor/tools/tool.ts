import { signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { Point, TileLayer } from "tilewright";
import type { Transaction } from "tilewright/edit";
import type { LayerSpace } from "../stage/layer-space.ts";
import type { ScreenPen } from "../stage/screen-pen.ts";
import type { SelectionMode } from "../state/cell-set.ts";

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
  /** Says why it has changed nothing, unless that is plain to see. */
  whyNothing?(): string | undefined;
}

/** A way of editing with the pointer. */
export interface Tool {
  readonly name: string;
  /** Its shortcut, on its own kind of layer. */
  readonly key: string;
  readonly icon: LucideIcon;
  readonly hint: string;
  /** The kind of layer that it works on. One for marks, or for the whole map, finds its own. */
  readonly on: "tile" | "object" | "marks" | "map";
  /** Whether it may start on a layer that is locked or hidden. */
  readonly harmless?: boolean;
  /** The layer that a press works on, where that is not the one in `space`. */
  layerAt?(space: LayerSpace, pointer: Pointer): TileLayer | undefined;
  /** Starts a gesture, or gives words that say why it can't. */
  start(space: LayerSpace, pointer: Pointer, transaction: Transaction): Gesture | string;
  /** Paints what a press would on a layer that is only for show. */
  preview?(ghost: TileLayer, space: LayerSpace, pointer: Pointer): void;
  /** Draws its cursor or handles between gestures, and may give a CSS cursor. */
  hover?(pen: ScreenPen, space: LayerSpace, pointer: Pointer): string | void;
}

/** True from the collision brush on to the eraser, so that the marks of a hidden layer stay in view to be erased. */
export const marksInHand = signal(false);

/** The settings of the tools. */
export const settings = {
  outline: signal(false),
  eraserSize: signal(1),
  wholeCells: signal(false),
  /** Whether each cell gets one of the brush's tiles, by their probabilities. */
  random: signal(false),
  /** What a selecting tool does while no key is held. */
  selecting: signal<SelectionMode>("replace"),
  /** The part of a cell that objects snap to; 0 for whole pixels. */
  snap: signal(1),
};
