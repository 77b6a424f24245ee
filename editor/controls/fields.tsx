// Inputs that report a value once it is complete, so that each makes one undo step.

import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./button.tsx";

interface InputProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

interface TextProps extends InputProps<string> {
  /** Whether it reports each keystroke, as in a dialog that shows a preview. */
  live?: boolean;
  multiline?: boolean;
  list?: string | undefined;
  placeholder?: string;
  /** For one of several lines: it takes the focus when this turns true. */
  focused?: boolean;
}

interface NumberProps extends InputProps<number> {
  live?: boolean;
  min?: number;
  max?: number;
  /** Whether only whole numbers will do. */
  whole?: boolean;
}

type Typing = { currentTarget: { value: string } };

/** What has been typed and not yet reported, and the handlers that keep it. */
function useTyping(
  value: string,
  report: (text: string) => void,
  live = false,
): { value: string } & Record<"onInput" | "onChange", (event: Typing) => void> {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? value,
    onInput({ currentTarget }: Typing): void {
      setTyped(currentTarget.value);
      if (live) report(currentTarget.value);
    },
    onChange({ currentTarget }: Typing): void {
      report(currentTarget.value);
      setTyped(undefined);
    },
  };
}

export function TextInput({
  label,
  value,
  onChange,
  live,
  multiline,
  focused,
  ...rest
}: TextProps): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!focused) return;
    area.current?.focus();
    area.current?.select();
  }, [focused]);
  const typing = useTyping(value, (text) => text !== value && onChange(text), live);
  if (!multiline) return <input type="text" aria-label={label} spellcheck={false} {...typing} {...rest} />;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    settleInput();
  };
  return (
    <textarea
      ref={area}
      rows={1}
      aria-label={label}
      title="Shift+Enter starts a new line"
      spellcheck={false}
      onKeyDown={onKeyDown}
      {...typing}
    />
  );
}

export function NumberInput({
  label,
  value,
  onChange,
  live,
  whole,
  min = -Infinity,
  max = Infinity,
}: NumberProps): JSX.Element {
  const report = (text: string): void => {
    const number = Math.max(min, Math.min(max, whole ? Math.round(Number(text)) : Number(text)));
    if (text.trim() !== "" && Number.isFinite(number) && number !== value) onChange(number);
  };
  const limits = { min: min > -Infinity ? min : undefined, max: max < Infinity ? max : undefined };
  return (
    <input
      type="number"
      aria-label={label}
      title={label}
      step={whole ? 1 : "any"}
      {...limits}
      {...useTyping(String(value), report, live)}
    />
  );
}

/** A CSS hex colour, or none. One that has an alpha keeps it. */
export function ColorInput({
  label,
  value,
  onChange,
  required,
}: InputProps<string | undefined> & { required?: boolean }): JSX.Element {
  return (
    <span class={value ? "color" : "color unset"}>
      <input
        type="color"
        aria-label={label}
        value={value?.slice(0, 7) || "#ffffff"}
        onChange={(event) => onChange(event.currentTarget.value + (value?.slice(7) ?? ""))}
      />
      {!required &&
        (value ? (
          <IconButton icon={X} label={`Clear ${label}`} onClick={() => onChange(undefined)} />
        ) : (
          <small>None</small>
        ))}
    </span>
  );
}

export function Select<T extends string | number>({
  label,
  value,
  onChange,
  choices,
}: InputProps<T> & { choices: readonly (T | readonly [T, string])[] }): JSX.Element {
  const pairs = choices.map((choice) =>
    typeof choice === "object" ? choice : ([choice, String(choice)] as const),
  );
  const all = pairs.some(([each]) => each === value) ? pairs : [...pairs, [value, String(value)] as const];
  return (
    <select
      aria-label={label}
      value={String(value)}
      onChange={(event) => onChange(all[event.currentTarget.selectedIndex]![0])}
    >
      {all.map(([each, text]) => (
        <option value={String(each)}>{text}</option>
      ))}
    </select>
  );
}

export function Check({ label, value, onChange }: InputProps<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** A caption beside some inputs, which have names of their own. */
export function Row({ caption, children }: { caption: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="row">
      <span title={caption}>{caption}</span>
      <div>{children}</div>
    </div>
  );
}

/** Has the input that is being typed in report its value now. */
export function settleInput(): void {
  const { activeElement } = document;
  if (!(activeElement instanceof HTMLInputElement || activeElement instanceof HTMLTextAreaElement)) return;
  activeElement.blur();
  activeElement.focus();
}
