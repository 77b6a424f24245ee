import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface IconButtonProps {
  icon: LucideIcon;
  /** Its name, which its tooltip shows with `keys`. */
  label: string;
  keys?: string | undefined;
  pressed?: boolean | undefined;
  disabled?: boolean | undefined;
  tabIndex?: number | undefined;
  onClick: () => void;
}

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** A shortcut as this keyboard labels it. */
export function showKeys(keys: string): string {
  return keys.replace("Arrow", "").replace("Ctrl", IS_MAC ? "⌘" : "Ctrl");
}

export function IconButton({
  icon: Icon,
  label,
  keys,
  pressed,
  onClick,
  ...rest
}: IconButtonProps): JSX.Element {
  const title = keys ? `${label} (${showKeys(keys)})` : label;
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={title}
      aria-pressed={pressed}
      onClick={() => onClick()}
      {...rest}
    >
      <Icon size={16} aria-hidden="true" />
    </button>
  );
}
