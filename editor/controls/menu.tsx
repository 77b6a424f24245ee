import { Check, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { showKeys } from "./button.tsx";

/** Something that the user can do. */
export interface Command {
  readonly name: string;
  /** Its shortcuts, such as `Ctrl+Shift+D`. Menus show the first. */
  readonly keys?: readonly string[];
  readonly icon?: LucideIcon;
  /** What its shortcut says while it is not enabled. */
  readonly whyNot?: string;
  enabled?(): boolean;
  checked?(): boolean;
  run(): unknown;
}

interface MenuProps {
  label: string;
  icon?: LucideIcon;
  /** Groups of commands, with a rule between. */
  groups: readonly (readonly Command[])[];
}

export function Menu({ label, icon: Icon, groups }: MenuProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const items = (): HTMLElement[] => [...list.current!.querySelectorAll<HTMLElement>("button:enabled")];
  const close = (): void => {
    button.current!.focus();
    setOpen(false);
  };

  useLayoutEffect(() => {
    if (!open) return;
    const { left, bottom } = button.current!.getBoundingClientRect();
    const { style, offsetWidth, offsetHeight } = list.current!;
    style.left = `${Math.min(left, innerWidth - offsetWidth - 8)}px`;
    style.top = `${Math.max(8, Math.min(bottom + 4, innerHeight - offsetHeight - 8))}px`;
    (items()[0] ?? list.current!).focus();
  }, [open]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!open || (!step && event.key !== "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) return close();
    items()
      .at((items().indexOf(document.activeElement as HTMLElement) + step) % items().length)
      ?.focus();
  };

  return (
    <div
      class="menu"
      onKeyDown={onKeyDown}
      onFocusOut={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setOpen(false)}
    >
      <button
        ref={button}
        type="button"
        class={Icon ? "icon" : "plain"}
        aria-label={label}
        title={Icon && label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {Icon ? <Icon size={16} aria-hidden="true" /> : label}
      </button>
      {open && (
        // Safari gives a pressed button no focus, which would close the menu before the click.
        <div
          ref={list}
          role="menu"
          aria-label={label}
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
        >
          {groups.map((group) => (
            <div role="group">
              {group.map((command) => (
                <button
                  type="button"
                  role={command.checked ? "menuitemcheckbox" : "menuitem"}
                  aria-label={command.name}
                  aria-checked={command.checked?.()}
                  disabled={command.enabled?.() === false}
                  onPointerMove={(event) => event.currentTarget.focus()}
                  onClick={() => {
                    close();
                    command.run();
                  }}
                >
                  <i>{command.checked?.() && <Check size={14} aria-hidden="true" />}</i>
                  {command.name}
                  {command.keys && <kbd>{showKeys(command.keys[0]!)}</kbd>}
                </button>
              ))}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
