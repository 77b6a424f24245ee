import { findFirefox } from "../../tools/browser/firefox.ts";

/** Installs Firefox, if need be, before any test starts: two that did so at once would fight over apt. */
export function setup() {
  findFirefox();
}
