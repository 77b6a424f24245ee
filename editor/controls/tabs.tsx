import type { JSX } from "preact";

interface TabsProps<T> {
  label: string;
  names: readonly T[];
  value: T;
  onChange: (name: T) => void;
}

export function Tabs<T extends string>({ label, names, value, onChange }: TabsProps<T>): JSX.Element {
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {names.map((name) => (
        <button type="button" role="tab" aria-selected={name === value} onClick={() => onChange(name)}>
          {name}
        </button>
      ))}
    </div>
  );
}
