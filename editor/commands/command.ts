import type { Signal } from "@preact/signals";
import type { Command } from "../controls/menu.tsx";
import { session } from "../state/app.ts";
import type { Session } from "../state/session.ts";

/** What a command is called, how it is reached, and what its shortcut says while it can't be used. */
export type CommandLabel = Pick<Command, "name" | "keys" | "icon"> & { readonly whyNot?: string };

/** A command for the map that is shown. */
export function onMap(
  look: CommandLabel,
  run: (shown: Session) => unknown,
  enabled: (shown: Session) => unknown = () => true,
): Command {
  return {
    ...look,
    enabled: () => Boolean(session.value && enabled(session.value)),
    run: () => run(session.peek()!),
  };
}

/** A command that switches something on and off. */
export function toggle(look: CommandLabel, value: Signal<boolean>): Command {
  return { ...look, checked: () => value.value, run: () => (value.value = !value.peek()) };
}
