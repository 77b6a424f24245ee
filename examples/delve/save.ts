import type { Point } from "tilewright";
import type { WorldEdits } from "tilewright/edit";
import { START } from "./dungeon.ts";

const KEY = "tilewright-delve";
let isForgotten = false;

/** A saved game. No map is in it: the seed makes the dungeon again, and the edits are what the player changed. */
export interface Game {
  seed: number;
  edits?: WorldEdits;
  fog?: string;
  place: Point;
  gems: number;
  hearts: number;
}

/** The saved game, or else a new one. An address that ends in `?seed=7` chooses its dungeon. */
export function loadGame(): Game {
  const saved = localStorage.getItem(KEY);
  if (saved) return JSON.parse(saved) as Game;
  const seed = Number.parseInt(new URLSearchParams(location.search).get("seed") ?? "");
  return { seed: seed || Math.floor(Math.random() * 1e6), place: START, gems: 0, hearts: 3 };
}

/** Stores a game, unless it has been forgotten: a page that restarts still saves as it closes. */
export function saveGame(game: Game): void {
  if (!isForgotten) localStorage.setItem(KEY, JSON.stringify(game));
}

/** Deletes the saved game. */
export function forgetGame(): void {
  isForgotten = true;
  localStorage.removeItem(KEY);
}
