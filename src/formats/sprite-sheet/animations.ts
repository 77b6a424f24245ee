import { quote } from "../../core/errors.ts";
import { groupBy } from "../../core/group-by.ts";
import { DIRECTIONS, type SheetAnimation, type SheetFrame } from "../../core/sprite-sheet.ts";
import { count, maybe, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import type { NamedFrame } from "./frames.ts";
import { splitName } from "./names.ts";

const TAG = schemaOf({ name: text, from: count, to: count, repeat: maybe(count) });

/** The animations that frames' names imply: `walk_1.png` and `walk_2.png` are `walk`, and `idle.png` alone is `idle`. */
export function animationsByName(frames: readonly NamedFrame[]): Map<string, SheetAnimation> {
  const parts = frames.map(({ name, frame }) => ({ ...splitName(name), frame }));
  const animations = new Map<string, SheetAnimation>();
  for (const [stem, all] of groupBy(parts, (part) => part.stem)) {
    const numbered = all.filter(({ index }) => index >= 0).toSorted((a, b) => a.index - b.index);
    animations.set(stem, forward((numbered.length > 0 ? numbered : all).map(({ frame }) => frame)));
  }
  return animations;
}

/** Reads TexturePacker's `animations`: lists of frames' names. */
export function readAnimations(
  source: Source,
  frames: ReadonlyMap<string, SheetFrame>,
): [string, SheetAnimation][] {
  return source.members().map(([name, list]) => {
    const shown = list.map((item) => {
      const frame = frames.get(item.parse(text));
      if (frame) return frame;
      throw item.error("invalid", `The sheet has no frame ${quote(item.value)}.`);
    });
    if (shown.length === 0) throw list.error("invalid", "An animation needs at least one frame.");
    return [name, forward(shown)];
  });
}

/** Reads Aseprite's `frameTags`. */
export function readTags(source: Source, named: readonly NamedFrame[]): Map<string, SheetAnimation> {
  const tags = new Map<string, SheetAnimation>();
  const all = named.map(({ frame }) => frame);
  // A tag counts frames in its own file, however the sheet is laid out. "Split Tags" names them "hero #walk 0.aseprite".
  const series = animationsByName(named);
  const byTag = groupBy([...series], ([stem]) => stem.slice(stem.indexOf("#") + 1));
  const mixed = series.size > 1 && named.every(({ name }) => /^[^#]*\.ase(?:prite)?$/.test(name));

  for (const tag of source.items()) {
    const { name, from, to, repeat = 0 } = tag.parse(TAG);
    const direction = tag.choice("direction", DIRECTIONS) ?? "forward";
    const own = byTag.get(name);
    if (to < from) throw tag.at("to").mismatch(`at least ${from}, where the tag starts`);
    if (tags.has(name)) {
      tag.warn("invalid", `An earlier tag is named ${quote(name)} too, so this one can't be played.`);
    } else if (own?.length === 1 && own[0]![1].frames.length === to - from + 1) {
      tags.set(name, { ...own[0]![1], direction, repeat });
    } else if (mixed || (own && own.length > 1)) {
      throw tag.error(
        "unsupported",
        `The sheet holds several files or layers, and does not say which frames the tag ${quote(name)} means. Export each to its own sheet.`,
      );
    } else if (to >= all.length) {
      throw tag.error(
        "invalid",
        `The tag ${quote(name)} ends at frame ${to}, but the sheet's last is ${all.length - 1}. Export all frames, empty ones too, each with its own name.`,
      );
    } else {
      tags.set(name, { frames: all, from, to, direction, repeat });
    }
  }
  return tags;
}

function forward(frames: readonly SheetFrame[]): SheetAnimation {
  return { frames, from: 0, to: frames.length - 1, direction: "forward", repeat: 0 };
}
