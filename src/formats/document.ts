import { TilewrightError } from "../core/errors.ts";
import type { ReadContext } from "./context.ts";
import type { ParsedText } from "./other-text.ts";
import { numberOf } from "./scalars.ts";
import { Source } from "./source.ts";
import { parseWithCells } from "./tiled/quick-json.ts";

/** Parses a JSON or XML file, told apart by content. XML comes back in the shape of Tiled's JSON. */
export async function parseDocument(
  content: Uint8Array | string,
  file: string,
  context: ReadContext,
): Promise<Source> {
  // Some tools pad a file with zeros.
  const text = withoutPadding(
    typeof content === "string" ? content.replace(/^\uFEFF/, "") : await textOf(content),
  );
  if (/^\s*<(?:!doctype html|html)/i.test(text)) {
    throw new TilewrightError(
      "unknown-format",
      "This is a web page. A server may send one in place of a missing file; check the path.",
      { file },
    );
  }
  if (/^\s*<(?!\0)/.test(text)) {
    // Its cells are text, so the code for those is fetched now and not in a second wait.
    const [{ parseTiledXml }] = await Promise.all([
      import("./tiled/xml.ts"),
      import("./tiled/text-cells.ts"),
    ]);
    return styled(new Source(parseTiledXml(text, file, context.limits), file, context), text, true);
  }
  let json: ParsedText;
  try {
    json = { value: parseWithCells(text) };
  } catch {
    json = (await import("./other-text.ts")).parseOtherText(text, file, context.limits);
  }
  return styled(new Source(json.value, file, context), text, false, json.wrapper);
}

/** A file's text. The library that knows every encoding is large, so it is loaded only for what is not UTF-8. */
export async function textOf(bytes: Uint8Array): Promise<string> {
  try {
    // UTF-16 can pass for UTF-8 that is full of zeros.
    if (bytes[0] && bytes[1]) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // It is not UTF-8.
  }
  return (await import("./text.ts")).decodeText(bytes);
}

function styled(source: Source, text: string, xml: boolean, wrapper?: ParsedText["wrapper"]): Source {
  const cells = xml ? -1 : text.indexOf('"data":[');
  const widest = source.get("infinite") ? 65 : numberOf(source.get("width")) + 1;
  const line = text.slice(cells, cells + 100_000).split(/[\n\]]/, 1)[0]!;
  source.style = {
    xml,
    crlf: /^[^\n]*\r\n/.test(text.slice(0, 1000)),
    wrapped: cells < 0 || line.split(",", Math.min(widest + 1, line.length + 1)).length <= widest,
    wrapper,
  };
  return source;
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (text.charCodeAt(end - 1) === 0) end--;
  return text.slice(0, end);
}
