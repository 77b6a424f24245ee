import type { ObjectText } from "../core/map-object.ts";
import type { TextItem } from "./object-list.ts";
import type { Context2D } from "./surface.ts";

interface Line {
  readonly text: string;
  /** Whether it was broken to fit, and so is stretched when justified. */
  readonly broken: boolean;
}

const GENERIC_FAMILY = /^(?:serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;

/** Sets a text object in its box, whose top-left corner is the context's origin. What overflows is cut off, as in Tiled. */
export function paintText(context: Context2D, { text: style, width, height }: TextItem): void {
  const { fontSize = 16, align = "left", verticalAlign = "top" } = style;
  context.save();
  context.beginPath();
  context.rect(0, 0, width, height);
  context.clip();
  context.font = fontOf(style);
  context.fontKerning = style.kerning === false ? "none" : "normal";
  context.textAlign = "left";
  context.textBaseline = "alphabetic";
  context.fillStyle = style.color ?? "#000";

  const measure = (text: string): number => (text === "" ? 0 : context.measureText(text).width);
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText("x");
  const lineHeight = Math.ceil(ascent + descent);
  const paragraphs = style.text.split(/\r\n?|[\n\u2028]/);
  const lines = paragraphs.flatMap((text) =>
    style.wrap ? wrap(text, width, measure) : [{ text, broken: false }],
  );
  const top = (height - lines.length * lineHeight) * { top: 0, center: 0.5, bottom: 1 }[verticalAlign];

  lines.forEach(({ text, broken }, index) => {
    const y = Math.round(top + index * lineHeight + ascent);
    if (y < -lineHeight || y > height + lineHeight) return;
    const spare = width - measure(text);
    const words = align === "justify" && broken ? text.split(/(?<= )/) : [text];
    const start = spare * { left: 0, justify: 0, center: 0.5, right: 1 }[align];
    let x = start;
    for (const word of words) {
      context.fillText(word, x, y);
      x += measure(word) + (words.length > 1 ? spare / (words.length - 1) : 0);
    }
    const length = words.length > 1 ? width : width - spare;
    const thickness = Math.max(1, Math.floor(fontSize / 16));
    if (style.underline) context.fillRect(start, y + thickness, length, thickness);
    if (style.strikeout) context.fillRect(start, Math.round(y - ascent / 3), length, thickness);
  });
  context.restore();
}

function fontOf({ fontFamily = "sans-serif", fontSize = 16, bold, italic }: ObjectText): string {
  const family = GENERIC_FAMILY.test(fontFamily) ? fontFamily : `"${fontFamily.replace(/["\\\n]/g, "")}"`;
  // Skia may have no face for a generic family, so the usual faces follow by name.
  const fallback = 'sans-serif, "DejaVu Sans", Arial, Helvetica';
  return `${italic ? "italic " : ""}${bold ? "bold " : ""}${fontSize}px ${family}, ${fallback}`;
}

/** Breaks between words, and inside a word that is too long for a line of its own. */
function wrap(paragraph: string, width: number, measure: (text: string) => number): Line[] {
  const lines: Line[] = [];
  let line = "";
  for (const word of paragraph.split(/(?<=[ \t/-])(?! )/)) {
    const pieces = measure(word.trimEnd()) > width ? Array.from(word) : [word];
    pieces.forEach((piece, index) => {
      const startsLongWord = index === 0 && pieces.length > 1;
      if (line !== "" && (startsLongWord || measure((line + piece).trimEnd()) > width)) {
        lines.push({ text: line.trimEnd(), broken: true });
        line = "";
      }
      line += piece;
    });
  }
  return [...lines, { text: line.trimEnd(), broken: false }];
}
