import * as fc from "fast-check";
import {
  applyPatch,
  diffMaps,
  EditHistory,
  invertPatch,
  onPatch,
  patchBetween,
  squashPatches,
  updateMap,
} from "tilewright/edit";
import { expect, test } from "vitest";
import { editBatches, looseEditBatches, makeEdits } from "../../../test/support/any-edit.ts";
import { anyMap, buildAnyMap } from "../../../test/support/any-map.ts";
import { runs } from "../../../test/support/length.ts";
import { dumpMap } from "../../../tools/dump-map.ts";

const RUNS = runs(300);
const overTheWire = (patch) => JSON.parse(JSON.stringify(patch));
const apply = (map, patch) => applyPatch(map, overTheWire(patch), { strict: true });
const batchEnd = () => Promise.resolve();

/** What lies outside a finite map is no part of it, and no patch has it. */
function dump(map) {
  const whole = dumpMap(map);
  const isInside = (col, row) => !map.bounds || (col >= 0 && row >= 0 && col < map.width && row < map.height);
  const crop = (layer) => {
    layer.layers?.forEach(crop);
    layer.cells &&= layer.cells
      .split(" ")
      .filter((cell) => isInside(...cell.split(",", 2).map(Number).toReversed()))
      .join(" ");
    layer.data &&= layer.data.filter(({ col, row }) => isInside(col, row));
  };
  crop(whole);
  return whole;
}

test("a replica that is fed JSON equals the original after each batch, and the inverses give the first map", async () => {
  const property = fc.asyncProperty(anyMap, looseEditBatches, async (plan, batches) => {
    const [map, replica, first] = [buildAnyMap(plan), buildAnyMap(plan), buildAnyMap(plan)];
    const patches = [];
    const stop = onPatch(map, (patch) => patches.push(patch));
    for (const edits of batches) {
      const count = patches.length;
      makeEdits(map, edits);
      await batchEnd();
      expect(patches.length - count).toBeLessThan(2);
      for (const patch of patches.slice(count)) {
        expect(overTheWire(patch)).toStrictEqual(patch);
        apply(replica, patch);
      }
      expect(dump(replica)).toEqual(dump(map));
    }
    stop();
    expect(patchBetween(replica, map).cells).toBeUndefined();

    for (const whole of [
      squashPatches(patches),
      patches.reduce((a, b) => squashPatches([a, b]), { v: 1 }),
      patchBetween(first, map),
    ]) {
      const copy = buildAnyMap(plan);
      apply(copy, whole);
      expect(dump(copy)).toEqual(dump(map));
      apply(copy, invertPatch(whole));
      expect(dump(copy)).toEqual(dump(first));
    }
    const inverses = patches.toReversed().map(invertPatch);
    expect(squashPatches([...patches, ...inverses])).toEqual({ v: 1 });
    for (const each of [map, replica]) {
      for (const inverse of inverses) apply(each, inverse);
      expect(dump(each)).toEqual(dump(first));
    }
  });
  await fc.assert(property, { numRuns: RUNS });
});

test("undo, redo and updateMap reach a replica, and a cancelled transaction sends nothing", async () => {
  const property = fc.asyncProperty(anyMap, anyMap, editBatches, async (plan, other, batches) => {
    const [map, replica] = [buildAnyMap(plan), buildAnyMap(plan)];
    const history = new EditHistory(map);
    let heard = 0;
    onPatch(map, (patch) => [heard++, apply(replica, patch)]);
    map.onChange(() => heard++);
    const step = async (change) => {
      change();
      await new Promise(setImmediate);
      expect(dump(replica)).toEqual(dump(map));
    };
    for (const edits of batches) {
      heard = 0;
      await step(() => {
        const transaction = history.begin("Slip");
        makeEdits(map, edits);
        transaction.cancel();
      });
      expect(heard).toBe(0);
      await step(() => history.transact("Edit", () => makeEdits(map, edits)));
    }
    await step(() =>
      history.transact("Update", () => updateMap(map, buildAnyMap({ ...other, layout: plan.layout }))),
    );
    while (history.undoLabel) await step(() => history.undo());
    await step(() => [history.redo(), history.redo()]);
  });
  await fc.assert(property, { numRuns: runs(150) });
});

test("a patch applies to a map that has moved on, whole or not at all, and what it did can be taken back", async () => {
  const property = fc.asyncProperty(anyMap, editBatches, editBatches, async (plan, ours, theirs) => {
    const [original, played, later, follower] = Array.from({ length: 4 }, () => buildAnyMap(plan));
    makeEdits(played, ours.flat());
    for (const map of [later, follower]) makeEdits(map, theirs.flat());
    const [saved, before, history] = [
      overTheWire(patchBetween(original, played)),
      dump(later),
      new EditHistory(later),
    ];
    const heard = [];
    later.onChange((changes) => heard.push(changes));

    let refusal;
    try {
      applyPatch(later, saved, { strict: true });
    } catch (error) {
      await new Promise(setImmediate);
      refusal = [error.code, dump(later), [...heard], history.undoLabel];
    }
    const fits = !refusal;
    expect(refusal).toEqual(fits ? undefined : ["conflict", before, [], undefined]);
    history.undo();
    for (const prefer of ["patch", "map"]) {
      expect(dump(later)).toEqual(before);
      const { applied, conflicts } = applyPatch(later, saved, { prefer });
      expect(conflicts.length === 0).toBe(fits);
      apply(follower, applied);
      expect(dump(follower)).toEqual(dump(later));
      apply(follower, invertPatch(applied));
      expect(dump(follower)).toEqual(before);
      history.undo();
    }
  });
  await fc.assert(property, { numRuns: RUNS });
});

test("the patch between any two maps of one grid makes the one into the other", () => {
  const property = fc.property(anyMap, anyMap, (plan, other) => {
    const [map, version] = [buildAnyMap(plan), buildAnyMap({ ...other, layout: plan.layout })];
    apply(map, patchBetween(map, version));
    expect([dump(map), diffMaps(map, version)]).toEqual([dump(version), []]);
  });
  fc.assert(property, { numRuns: RUNS });
});
