// The time of day at which the map is shown.

import { computed, signal } from "@preact/signals";
import { session } from "../state/app.ts";
import { recall, remember } from "../state/remembered.ts";

export const [NOON, NIGHT] = [12, 22];

/** Rises at each choice, since storage gives no signal. */
const choices = signal(0);

/** From 0 to 24: what was last chosen for the map that is shown, or else noon. */
export const hour = computed(() => {
  const [shown] = [session.value, choices.value];
  const kept = Number((shown && recall("hour", shown.document.files.ref)) || NOON);
  return kept >= 0 && kept <= 24 ? kept : NOON;
});

/** Whether the sun is down. */
export const isDark = computed(() => hour.value < 6 || hour.value > 19);

export function chooseHour(chosen: number): void {
  remember("hour", session.peek()!.document.files.ref, String(chosen));
  choices.value++;
}
