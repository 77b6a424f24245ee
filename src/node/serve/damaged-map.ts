import { decodeText } from "../../formats/text.ts";
import { contentOf } from "./content.ts";

/** What the start of a map in JSON has, whatever has become of the rest. */
const SIGNS = [
  [/"type"\s*:\s*"tilelayer"/],
  [/"(?:compressionlevel|infinite|nextobjectid)"\s*:/, /"(?:height|layers)"\s*:/],
  [/"height"\s*:/, /"layers"\s*:\s*\[\s*\{\s*"(?:data|chunks|compression|draworder)"/],
  [/"tile(?:Width|Height)"\s*:/, /"map(?:Width|Height)"\s*:/],
];

/** Whether some of a file's bytes suggest a map that `contentOf` does not know, since it is cut off or has been mistyped. */
export function mayBeDamagedMap(bytes: Uint8Array): boolean {
  const text = decodeText(bytes).replace(/^(?:<{7,}|={7,}|>{7,}|\|{7,})(?: .*)?$/gm, "");
  return (
    contentOf(new TextEncoder().encode(text)) === "map" ||
    (/^\s*[{/]/.test(text) && SIGNS.some((signs) => signs.every((sign) => sign.test(text))))
  );
}
