import { isAseprite } from "../../formats/aseprite/signature.ts";
import { isTwmap } from "../../formats/binary/signature.ts";
import { decodeText } from "../../formats/text.ts";
import { inspectImage } from "../../io/image-file.ts";
import { inspectSvg } from "../../io/svg.ts";

/** The kinds of file that maps are made of. A `map` may also be a world, or an LDtk project or level. */
export type Content = "map" | "tileset" | "template" | "image" | "project";

const JSON_SIGNS: [Content, ...RegExp[]][] = [
  ["map", /"type"\s*:\s*"(?:map|world)"|"(?:tilesetSrc|layerInstances|worldLayout|jsonVersion)"\s*:/],
  ["map", /"layers"\s*:/, /"tilewidth"\s*:/],
  ["map", /"(?:maps|patterns)"\s*:/, /"(?:fileName|regexp)"\s*:/],
  ["map", /"tileSize"\s*:/, /"mapWidth"\s*:/, /"tiles"\s*:/],
  ["template", /"type"\s*:\s*"template"/],
  ["tileset", /"tilewidth"\s*:/, /"(?:image|tiles|tilecount)"\s*:/],
  ["project", /"(?:propertyTypes|automappingRulesFile)"\s*:/],
  ["project", /^\[\s*\{/, /"color"\s*:/, /"properties"\s*:/],
];

/** What a file is, by a look at its bytes; undefined if it is nothing that a map could need. It may still be damaged. */
export function contentOf(bytes: Uint8Array): Content | undefined {
  if (isTwmap(bytes)) return "map";
  try {
    if (inspectImage(bytes) ?? isAseprite(bytes)) return "image";
    const text = decodeText(bytes).trimStart();
    if (/^\(function\(name,data\)\{/m.test(text)) return "map";
    if (/^[{[/]/.test(text))
      return JSON_SIGNS.find(([, ...signs]) => signs.every((sign) => sign.test(text)))?.[0];
    const root = text.startsWith("<")
      ? /<([a-z][\w-]*)/i.exec(text.replace(/<!--[^]*?(?:-->|$)/g, ""))?.[1]
      : undefined;
    if (root === "map" || root === "tileset" || root === "template") return root;
    if (root === "objecttypes") return "project";
    return root === "svg" && inspectSvg(bytes) ? "image" : undefined;
  } catch {
    // It starts as an image does, and is not one.
    return undefined;
  }
}

const BY_EXTENSION: [RegExp, Content[]][] = [
  [/\.(?:tmx|tmj|twmap|ldtkl?|world|js|jsonc)$/i, ["map"]],
  [/\.(?:png|jpe?g|gif|webp|bmp|svg|ase|aseprite)$/i, ["image"]],
  [/\.(?:tsx|tsj)$/i, ["tileset"]],
  [/\.(?:tx|tj)$/i, ["template"]],
  [/\.(?:json|xml)$/i, ["map", "tileset", "template"]],
];

/** What a file of this name may be. */
export function contentsByName(name: string): Content[] {
  return BY_EXTENSION.find(([pattern]) => pattern.test(name))?.[1] ?? [];
}

/** Whether other kinds of file have this extension too, so that only a look inside tells. */
export function isAmbiguous(name: string): boolean {
  return /\.(?:jsonc?|js|xml|tsx)$/i.test(name);
}
