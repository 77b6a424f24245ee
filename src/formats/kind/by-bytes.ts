// Telling a file's kind without parsing it, since it may be damaged, or only its two ends may have been read.

import { isAseprite } from "../aseprite/signature.ts";
import { isTwmap } from "../binary/signature.ts";
import { inspectImage } from "../image/header.ts";
import { inspectSvg } from "../image/svg.ts";
import { decodeText } from "../text.ts";
import type { FileKind } from "./by-name.ts";

const JSON_SIGNS: [FileKind, ...RegExp[]][] = [
  ["map", /"type"\s*:\s*"(?:map|world)"|"(?:tilesetSrc|layerInstances|worldLayout|jsonVersion)"\s*:/],
  ["map", /"layers"\s*:/, /"tilewidth"\s*:/],
  ["map", /"(?:maps|patterns)"\s*:/, /"(?:fileName|regexp)"\s*:/],
  ["map", /"tileSize"\s*:/, /"mapWidth"\s*:/, /"tiles"\s*:/],
  ["template", /"type"\s*:\s*"template"/],
  ["tileset", /"tilewidth"\s*:/, /"(?:image|tiles|tilecount)"\s*:/],
  ["project", /"(?:propertyTypes|automappingRulesFile)"\s*:/],
  ["project", /^\[\s*\{/, /"color"\s*:/, /"properties"\s*:/],
];

/** What the start of a map in JSON has, whatever has become of the rest. */
const DAMAGED_MAP_SIGNS = [
  [/"type"\s*:\s*"tilelayer"/],
  [/"(?:compressionlevel|infinite|nextobjectid)"\s*:/, /"(?:height|layers)"\s*:/],
  [/"height"\s*:/, /"layers"\s*:\s*\[\s*\{\s*"(?:data|chunks|compression|draworder)"/],
  [/"tile(?:Width|Height)"\s*:/, /"map(?:Width|Height)"\s*:/],
];

/** What a file is, by a look at its bytes; undefined if it is nothing that a map could need. It may still be damaged. */
export function kindOfBytes(bytes: Uint8Array): FileKind | undefined {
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

/** Whether some of a file's bytes suggest a map, though it may be cut off, mistyped or full of conflict markers. */
export function mayBeMap(bytes: Uint8Array): boolean {
  if (isTwmap(bytes)) return true;
  const text = decodeText(bytes).replace(/^(?:<{7,}|={7,}|>{7,}|\|{7,})(?: .*)?$/gm, "");
  return (
    kindOfBytes(new TextEncoder().encode(text)) === "map" ||
    (/^\s*[{/]/.test(text) && DAMAGED_MAP_SIGNS.some((signs) => signs.every((sign) => sign.test(text))))
  );
}
