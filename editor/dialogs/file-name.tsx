import type { JSX } from "preact";
import type { MapFormat } from "tilewright";
import { MAP_FORMATS } from "tilewright/formats";
import { Row, Select, TextInput } from "../controls/fields.tsx";
import { workspace } from "../state/app.ts";

/** A map's path from the workspace's root, without its extension, and its format. */
export interface FileName {
  readonly stem: string;
  readonly format: MapFormat;
}

/** In the order of the list. */
const CAPTIONS: Record<MapFormat, string> = {
  tmx: "Tiled",
  tmj: "Tiled JSON",
  twmap: "compact",
  layered: "layered",
};
const FORMATS = Object.keys(CAPTIONS) as MapFormat[];
const EXTENSION = new RegExp(`\\.(${FORMATS.map(usualExtension).join("|")})$`, "i");

function usualExtension(format: MapFormat): string {
  return MAP_FORMATS[format].extensions[0];
}

/** The formats that the extension of a typed name stands for, and that extension. */
function typedIn(stem: string): { formats: MapFormat[]; extension: string } {
  const extension = EXTENSION.exec(stem)?.[1]?.toLowerCase() ?? "";
  return {
    formats: FORMATS.filter((format) => MAP_FORMATS[format].extensions.includes(extension)),
    extension,
  };
}

export function FileNameField({
  value,
  onChange,
}: {
  value: FileName;
  onChange: (name: FileName) => void;
}): JSX.Element {
  // An extension that is typed picks its format.
  const setStem = (stem: string): void => {
    const { formats } = typedIn(stem);
    onChange({ stem, format: formats.length === 1 ? formats[0]! : value.format });
  };
  const fault = faultOf(value.stem);
  return (
    <>
      <Row caption="File">
        <TextInput label="File name" live value={value.stem} onChange={setStem} />
        <Select
          label="Format"
          value={value.format}
          onChange={(format) => onChange({ ...value, format })}
          choices={FORMATS.map((format) => [format, `.${usualExtension(format)} (${CAPTIONS[format]})`])}
        />
      </Row>
      {fault && (
        <p class="note warning" role="status">
          {fault}
        </p>
      )}
    </>
  );
}

/** Where a name leads, or undefined if it is no path within the workspace. */
export function locationOf({ stem, format }: FileName): string | undefined {
  if (faultOf(stem)) return undefined;
  const { formats, extension } = typedIn(stem);
  return `${workspace.peek()!.root}${partsOf(stem).join("/")}.${formats.includes(format) ? extension : usualExtension(format)}`;
}

/** Why a name can't be that of a file, if it can't. A team's files must suit Windows too. */
export function faultOf(stem: string): string | undefined {
  const parts = partsOf(stem);
  const banned = /[<>:"|?*]/.exec(stem)?.[0];
  const reserved = parts.find((part) => /^(?:con|prn|aux|nul|com\d|lpt\d)$/i.test(part));
  if (parts.at(-1) === "") return "Give the file a name.";
  if (banned) return `A file's name can't hold ${banned}`;
  if (parts[0] === "" || parts.includes("..")) return "The file must lie within the folder that is open.";
  if (parts.includes("")) return "A folder in this path has no name.";
  if (parts.some((part) => part.startsWith("."))) return "A name that starts with a dot would be hidden.";
  return reserved && `Windows keeps the name “${reserved}” for itself.`;
}

function partsOf(stem: string): string[] {
  return stem
    .replace(EXTENSION, "")
    .split(/[/\\]/)
    .map((part) => part.trim());
}
