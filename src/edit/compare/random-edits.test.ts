import { mkdirSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { loadMap, saveMap } from "tilewright";
import { mergeMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { readerOf } from "../../../test/support/files.ts";
import { folderWith } from "../../../test/support/folder.ts";
import { runs } from "../../../test/support/length.ts";
import {
  baseOf,
  diceOf,
  edgesOf,
  edited,
  EDITS,
  factsOf,
  fileOf,
  filesOf,
  GRIDS,
  isInside,
} from "../../../test/support/merge-model.ts";

const RUNS = Number(import.meta.env.VITE_MERGE_RUNS ?? 30);
const QUIET = { decodeImages: false, onWarning() {} };
const thingOf = (key) => key.split("/", 2).join("/");

/** The facts that a merge should come to, the winner's where both sides changed one. */
function expectedOf({ base, ours, theirs }, prefer) {
  const keys = new Set([base, ours, theirs].flatMap(({ facts }) => [...facts.keys()]));
  const [facts, changed, clashes] = [new Map(), new Map(), new Set()];
  for (const key of keys) {
    const [old, ...values] = [base, ours, theirs].map((version) => version.facts.get(key));
    const [, , part, cell] = key.split("/");
    // What went with its thing, or off the map, is no edit of its own.
    const sides = [ours, theirs].filter(
      (side, index) =>
        values[index] !== old &&
        (!part || key.startsWith("map") || side.facts.has(thingOf(key))) &&
        (!/^(?:cell|data)$/.test(part) || isInside(edgesOf(side.facts), cell)),
    );
    if (sides.length === 2 && values[0] !== values[1]) clashes.add(key);
    if (sides.length > 0) changed.set(key, sides);
    facts.set(key, (sides.find(({ side }) => side === prefer) ?? sides[0] ?? base).facts.get(key));
  }
  return { facts, changed, clashes };
}

/** Whether a conflict is about a fact: its thing, and if either is of a cell or a property, that very one. */
function names(conflict, key, versions, [left, top]) {
  const [kind, name, part, at] = key.split("/");
  const thing = thingOf(key);
  const [col, row] = String(at).split(",").map(Number);
  const isOfThing = {
    map: () => conflict.layer === undefined && conflict.tileset === undefined,
    set: () => conflict.tileset === name,
    object: () =>
      versions.some(({ ids }) => conflict.object !== undefined && ids.get(thing) === conflict.object),
    layer: () =>
      conflict.object === undefined &&
      versions.some(
        ({ facts }) =>
          conflict.layer !== undefined &&
          facts.get(`${thing}/field/name`) === conflict.layer.split("/").at(-1),
      ),
  };
  if (!isOfThing[kind]()) return false;
  if (conflict.cells)
    return (
      part === (conflict.field === "data" ? "data" : "cell") &&
      conflict.cells.some(
        (run) => run.row === row - top && col - left >= run.col && col - left < run.col + run.width,
      )
    );
  if (conflict.property) return conflict.property === (part === "tileProperty" ? "p" : at);
  const fields = { edge: "size", size: "image", animation: "animation", tileUnknown: "u" };
  return (
    !conflict.field ||
    [fields[part], at, `offset${at?.toUpperCase()}`, at === "tile" && "gid"].includes(conflict.field)
  );
}

/** Plain ground that is shifted within the same size gives the very file that erasing its edge does. */
function hasMovedWithoutTrace(base, { facts }) {
  const [left, top, right, bottom] = edgesOf(facts).map((at, index) => at - edgesOf(base.facts)[index]);
  const kept = [...facts].filter(([key, value]) => key.includes("/cell/") && base.facts.get(key) === value);
  return (
    left === right &&
    top === bottom &&
    (left !== 0 || top !== 0) &&
    new Set(kept.map(([, tile]) => tile)).size < 3
  );
}

/** Merges three versions: as objects in memory, or each saved in a format and the result saved and loaded again. */
async function merge(versions, orientation, format, prefer, finalFiles) {
  const at = format && folderWith({});
  const name = `map.${format === "layered" ? "json" : format}`;
  const putOnDisk = (files) => {
    mkdirSync(at(), { recursive: true });
    for (const [file, content] of Object.entries(files))
      writeFileSync(at(file), content instanceof Uint8Array ? content : JSON.stringify(content));
  };
  const maps = [];
  for (const version of versions) {
    // As in git, each has the tilesets and images of its own commit.
    const files = { ...filesOf(version.facts), "source.json": fileOf(version, orientation) };
    if (format) {
      putOnDisk(files);
      await saveMap(await loadMap(at("source.json"), QUIET), at(name), { format });
    }
    maps.push(
      await (format ? loadMap(at(name), QUIET) : loadMap("source.json", { ...QUIET, read: readerOf(files) })),
    );
  }
  const { map, conflicts } = mergeMaps(...maps, { prefer });
  if (!format) return { map, conflicts };
  putOnDisk(finalFiles(conflicts));
  await saveMap(map, at(`merged-${name}`), { format, onWarning() {} });
  return { map: await loadMap(at(`merged-${name}`), QUIET), conflicts };
}

test.each([
  ["Tiled's maps in memory", false, undefined],
  ["layered JSON in memory", true, undefined],
  ["TMX files", false, "tmx"],
  ["Tiled's JSON files", false, "tmj"],
  [".twmap files", false, "twmap"],
  ["layered JSON files", true, "layered"],
])(
  "each of two sides' random edits to %s is in the merge, or is a conflict",
  async (_, plain, format) => {
    const edits = fc.array(fc.constantFrom(...Object.keys(EDITS), "resize", "resize", "resizeSheet"), {
      minLength: 1,
      maxLength: 7,
      size: "max",
    });
    const orientations = fc.constantFrom(...(plain ? ["orthogonal"] : Object.keys(GRIDS)));
    const counts = { all: 0, clean: 0, doubted: 0 };
    const property = fc.asyncProperty(
      fc.noShrink(fc.nat()),
      orientations,
      edits,
      edits,
      fc.constantFrom("ours", "theirs"),
      async (seed, orientation, first, second, prefer) => {
        const dice = diceOf(seed);
        const base = edited(baseOf(dice, plain), "base", ["erase"], dice);
        const sides = {
          base,
          ours: edited(base, "ours", first, dice),
          theirs: edited(base, "theirs", second, dice),
        };
        const versions = Object.values(sides);
        fc.pre(!versions.some((version) => hasMovedWithoutTrace(base, version)));
        const { facts: expected, changed, clashes } = expectedOf(sides, prefer);
        const finalFiles = (conflicts) => {
          const facts = new Map(
            versions.flatMap((version) =>
              [...version.facts].filter(([key]) => /^set\/[^/]*(?:\/size|$)/.test(key)),
            ),
          );
          for (const key of facts.keys()) {
            const isDisputed = conflicts.some(
              ({ tileset, field }) => field === "image" && key.startsWith(`set/${tileset}/`),
            );
            facts.set(key, (isDisputed ? sides[prefer].facts : expected).get(key) ?? facts.get(key));
          }
          return filesOf(facts);
        };
        const { map, conflicts } = await merge(versions, orientation, format, prefer, finalFiles);
        counts.all++;
        counts.clean += Number(conflicts.length === 0);

        const isDoubted = conflicts.some(({ message }) => /not certain where/.test(message));
        counts.doubted += Number(isDoubted);
        const edges = edgesOf(
          conflicts.some(({ field }) => field === "size") ? sides[prefer].facts : expected,
        );
        const { facts, order } = factsOf(map, edges[0], edges[1]);
        const isListed = (key) => conflicts.some((conflict) => names(conflict, key, versions, edges));
        /** What was in a layer that is kept as a conflict is kept with it. */
        const isKeptWithHolder = (key) => {
          const parent = facts.get(`${thingOf(key)}/field/parent`);
          return (
            facts.has(thingOf(key)) && parent !== undefined && (isListed(parent) || isKeptWithHolder(parent))
          );
        };
        const wrong = [];
        for (const key of new Set([...expected.keys(), ...facts.keys()])) {
          const [, , part, at] = key.split("/");
          if (isDoubted && /^(?:cell|data|place|edge)$/.test(part)) continue;
          const value = expected.get(key);
          const hasThing = key.startsWith("map") || facts.has(thingOf(key));
          const sheetOf = (set) => [
            0,
            0,
            facts.get(`set/${set}/size/columns`),
            facts.get(`set/${set}/size/rows`),
          ];
          const isCutOff =
            (/^(?:cell|data)$/.test(part) && !isInside(edges, at)) ||
            (/^(?:tile|animation)/.test(part) && !isInside(sheetOf("own"), at));
          const isGone = part !== undefined && (!hasThing || isCutOff);
          const isRight = facts.get(key) === value || (isGone && !changed.has(key) && !facts.has(key));
          const isExcused =
            isListed(key) ||
            (!part && value === undefined && isKeptWithHolder(key)) ||
            (at === "target" &&
              (isListed(value ?? "map/none") ||
                versions.some((each) => each.facts.has(key) && isListed(each.facts.get(key))))) ||
            // A tile object that has lost its tile is a plain one.
            (!part && facts.get(key) === "plain" && isListed(`${key}/field/tile`));
          if ((!isRight || (clashes.has(key) && hasThing)) && !isExcused)
            wrong.push(`${key}: ${facts.get(key)}, not ${value}`);
        }
        expect(wrong.length > 0 ? [...wrong, ...conflicts.map(({ message }) => message)] : []).toEqual([]);

        const ranges = map.tilesets
          .map(({ firstgid, tileset }) => [firstgid, firstgid + tileset.tileCount])
          .flat();
        expect([ranges, map.ranges.overlapping]).toEqual([ranges.toSorted((a, b) => a - b), undefined]);
        if (conflicts.length > 0 || (first.includes("reorder") && second.includes("reorder"))) return;
        const leader = first.includes("reorder") ? sides.ours : sides.theirs;
        for (const parent of new Set([undefined, ...order])) {
          const stayed = (thing) =>
            versions.every(
              (each) => each.facts.has(thing) && each.facts.get(`${thing}/field/parent`) === parent,
            );
          expect(order.filter(stayed)).toEqual(leader.order.filter(stayed));
        }
      },
    );
    await fc.assert(property, { numRuns: runs(format ? RUNS / 2 : RUNS * 2) });
    // A merge that called everything a conflict would pass the rest.
    if (import.meta.env.VITE_MERGE_RUNS) console.log(counts);
    expect(counts.clean).toBeGreaterThan(counts.all / 2);
    expect(counts.doubted).toBeLessThan(counts.all / 10);
  },
  RUNS * 3000,
);
