import type { JSX } from "preact";
import type { MapFormat } from "tilewright";
import { Row, Select, TextInput } from "../controls/fields.tsx";
import { workspace } from "../state/app.ts";

/** A map's path from the workspace's root, without its extension, and its format. */
export interface FileName {
  readonly stem: string;
  readonly format: MapFormat;
}

const FORMATS: [MapFormat, string][] = [
  ["tmx", ".tmx (Tiled)"],
  ["tmj", ".tmj (Tiled JSON)"],
  ["twmap", ".twmap (compact)"],
  ["layered", ".json (layered)"],
];
const EXTENSION = /\.(tmx|tmj|twmap|json)$/i;

export function FileNameField({
  value,
  onChange,
}: {
  value: FileName;
  onChange: (name: FileName) => void;
}): JSX.Element {
  // An extension that is typed picks its format.
  const setStem = (stem: string): void => {
    const typed = EXTENSION.exec(stem)?.[1]?.toLowerCase();
    onChange({ stem, format: typed && typed !== "json" ? (typed as MapFormat) : value.format });
  };
  return (
    <Row caption="File">
      <TextInput label="File name" live value={value.stem} onChange={setStem} />
      <Select
        label="Format"
        value={value.format}
        onChange={(format) => onChange({ ...value, format })}
        choices={FORMATS}
      />
    </Row>
  );
}

/** Where a name leads, or undefined if it is no path within the workspace. */
export function locationOf({ stem, format }: FileName): string | undefined {
  const parts = stem
    .replace(EXTENSION, "")
    .split(/[/\\]/)
    .map((part) => part.trim());
  if (parts.some((part) => part === "" || part.startsWith(".") || /[<>:"|?*]/.test(part))) return undefined;
  const isJson = format === "layered" || (format === "tmj" && /\.json$/i.test(stem));
  return `${workspace.peek()!.root}${parts.join("/")}.${isJson ? "json" : format}`;
}
