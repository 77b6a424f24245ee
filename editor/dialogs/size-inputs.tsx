import type { JSX } from "preact";
import { NumberInput } from "../controls/fields.tsx";

type MapSize = { width: number; height: number };

/** A map's columns and rows. */
export function SizeInputs<T extends MapSize>({
  size,
  onChange,
}: {
  size: T;
  onChange: (size: T) => void;
}): JSX.Element {
  const input = (side: keyof MapSize, label: string): JSX.Element => (
    <NumberInput
      label={label}
      live
      whole
      min={1}
      max={16_384}
      value={size[side]}
      onChange={(cells) => onChange({ ...size, [side]: cells })}
    />
  );
  return (
    <>
      {input("width", "Columns")} × {input("height", "Rows")}
    </>
  );
}
