import { TilewrightError } from "../core/errors.ts";
import type { ReadContext } from "./context.ts";
import { Source } from "./source.ts";
import { decodeText } from "./text.ts";
import { parseWithCells } from "./tiled/quick-json.ts";

/** Parses a JSON or XML file, told apart by content. XML comes back in the shape of Tiled's JSON. */
export async function parseDocument(
  content: Uint8Array | string,
  file: string,
  context: ReadContext,
): Promise<Source> {
  // Some tools pad a file with zeros.
  const text = withoutPadding(
    typeof content === "string" ? content.replace(/^\uFEFF/, "") : decodeText(content),
  );
  const start = text.trimStart().slice(0, 200);
  const refuse = (reason: string): TilewrightError => new TilewrightError("unknown-format", reason, { file });

  if (start === "") throw refuse("The file is empty.");
  if (/^<(?:!doctype html|html)/i.test(start)) {
    throw refuse("This is a web page. A server may send one in place of a missing file; check the path.");
  }
  if (start.startsWith("<")) {
    const { parseTiledXml } = await import("./tiled/xml.ts");
    return styled(new Source(parseTiledXml(text, file, context.limits), file, context), text, true);
  }
  if (start.startsWith("version https://git-lfs"))
    throw refuse("This is a Git LFS pointer. Run git lfs pull.");
  if (!/^[{[/]/.test(start))
    throw refuse("This is neither XML nor JSON nor a .twmap, so it is not a file that Tilewright reads.");
  try {
    return styled(new Source(parseWithCells(text), file, context), text, false);
  } catch {
    const { jsonFault } = await import("./json-fault.ts");
    throw jsonFault(text, file);
  }
}

function styled(source: Source, text: string, xml: boolean): Source {
  const cells = xml ? -1 : text.indexOf('"data":[');
  const width = Number(source.get("width"));
  const line = text.slice(cells, cells + 100_000).split(/[\n\]]/, 1)[0]!;
  source.style = {
    xml,
    crlf: /^[^\n]*\r\n/.test(text.slice(0, 1000)),
    wrapped: cells < 0 || line.split(",").length <= (source.get("infinite") ? 65 : width + 1),
  };
  return source;
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (text.charCodeAt(end - 1) === 0) end--;
  return text.slice(0, end);
}
