import { TilewrightError } from "../core/errors.ts";
import type { Limits } from "../core/limits.ts";
import { editorOfJson, editorOfText, madeBy, SPRITE_SHEET } from "./editors.ts";
import { kindOfDocument } from "./kind/by-keys.ts";
import { attachComments } from "./layered/comments.ts";
import { parseLooseJson } from "./loose-json.ts";
import { type Fields, parseJson } from "./source.ts";
import { parseWithCells } from "./tiled/quick-json.ts";
import { wrapperOf } from "./tiled/script.ts";
import "./common-code.ts";

/** The JSON that a file holds. */
export interface ParsedText {
  readonly value: unknown;
  /** In a script: the text before and after the JSON. */
  readonly wrapper?: readonly [string, string];
}

/** Of a file that is no JSON, this much is looked at to tell what it is. */
const HEAD = 4096;

/** Reads text that is neither XML nor strict JSON: layered JSON as people type it, or a Tiled map in a script. */
export function parseOtherText(text: string, file: string, limits: Limits): ParsedText {
  const refuse = (reason: string): TilewrightError => new TilewrightError("unknown-format", reason, { file });
  const head = text.trimStart().slice(0, HEAD);
  if (head === "") throw refuse("The file is empty.");
  if (head.startsWith("version https://git-lfs"))
    throw refuse("This is a Git LFS pointer. Run git lfs pull.");
  const editor = editorOfText(head);
  if (editor) throw refuse(madeBy(editor));
  if (startsAsJson(text)) return parseTypedJson(text, file, limits);

  const wrapper = wrapperOf(text);
  const value = wrapper && parseScript(text, wrapper, file, limits);
  if (value) return { value, wrapper };
  throw refuse(
    head.startsWith("```")
      ? "This starts with a Markdown code fence. Remove the lines of ```."
      : "This is neither XML nor JSON nor a .twmap, so it is not a file that Tilewright reads.",
  );
}

/** A bracket before a word starts a section of an INI file. */
function startsAsJson(text: string): boolean {
  const trivia = /\s+|\/\/.*|\/\*[^]*?\*\//y;
  let at = 0;
  while (trivia.test(text)) at = trivia.lastIndex;
  return /^(?:\{|\[(?![a-z_])|\/\*)/i.test(text.slice(at, at + 2));
}

/** Only layered JSON and sprite sheets may have comments and trailing commas. Tiled and LDtk refuse them in their files. */
function parseTypedJson(text: string, file: string, limits: Limits): ParsedText {
  const { value, comments, strictFault } = parseLooseJson(text, file, limits);
  const kind = kindOfDocument(value);
  if (kind === "layered") return { value: attachComments(value as Fields, comments) };
  if (kind) throw strictFault;
  const editor = editorOfJson(value);
  if (editor === SPRITE_SHEET) return { value };
  throw editor
    ? new TilewrightError("unknown-format", madeBy(editor), { file })
    : new TilewrightError("unknown-format", `${strictFault.reason} Nor is this a map.`, strictFault);
}

/** The Tiled map inside a wrapper, if there is one. Only Tiled's own wrapper shows that a fault is damage to a map. */
function parseScript(
  text: string,
  [before, after]: readonly [string, string],
  file: string,
  limits: Limits,
): unknown {
  const json = text.slice(before.length, text.length - after.length);
  if (!(before.includes("onTileMapLoaded") && before.trimEnd().endsWith('",'))) {
    const value = parseJson(json);
    return kindOfDocument(value) === "tiled" ? value : undefined;
  }
  try {
    return parseWithCells(json);
  } catch {
    // Blanks keep the lines and columns of the file.
    throw parseLooseJson(before.replace(/./g, " ") + json, file, limits).strictFault;
  }
}
