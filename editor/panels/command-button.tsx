import type { JSX } from "preact";
import { IconButton } from "../controls/button.tsx";
import type { Command } from "../controls/menu.tsx";

export function CommandButton({ command }: { command: Command }): JSX.Element {
  const { icon, name, keys } = command;
  return (
    <IconButton
      icon={icon!}
      label={name}
      keys={keys?.[0]}
      pressed={command.checked?.()}
      disabled={command.enabled?.() === false}
      onClick={() => command.run()}
    />
  );
}
