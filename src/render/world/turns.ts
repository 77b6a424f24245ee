// A world is drawn layer by layer, and not map by map. Otherwise one map's ground would cover what reaches over the border
// from the map before it: a tall tree, or an actor. So the maps' orders are merged into one, by the names of their layers.

import type { DepthStage, DrawPlan, DrawStep } from "../depth/draw-plan.ts";
import type { SceneEntry } from "../scene.ts";

/** A map, as far as the order of drawing goes. */
export interface Ordered {
  readonly plan: DrawPlan;
  /** Where maps overlap, the one of the higher tier is drawn wholly over the other. */
  readonly tier: number;
}

/** What is drawn together: a layer of each of some maps, or a stage of each. No layer stands for a map's background. */
export type Turn<M> =
  | { readonly layers: { map: M; entry: SceneEntry | undefined }[]; readonly stages?: undefined }
  | { readonly stages: { map: M; stage: DepthStage }[] };

/** A world's order of drawing. */
export interface Turns<M> {
  readonly all: readonly Turn<M>[];
  /** The index of the gap for actors. */
  readonly gap: number;
  readonly indexOf: ReadonlyMap<DepthStage, number>;
}

interface TurnSlot<M> {
  readonly key: string;
  readonly steps: { map: M; step: DrawStep | undefined }[];
}

/** Merges the orders of some maps, each of which keeps its own. Without `actors`, stages that are empty are left out. */
export function mergeTurns<M extends Ordered>(maps: readonly M[], actors: boolean): Turns<M> {
  const below: TurnSlot<M>[] = [];
  const above: TurnSlot<M>[] = [];
  const gap: TurnSlot<M> = { key: "", steps: [] };
  for (const map of maps) {
    const { steps } = map.plan;
    const stage = map.plan.stageAt(-Infinity);
    const at = steps.indexOf(stage);
    weave(below, map, steps.slice(0, at));
    gap.steps.push({ map, step: stage });
    weave(above, map, steps.slice(at + 1));
  }

  const all: Turn<M>[] = [];
  const indexOf = new Map<DepthStage, number>();
  const tiers = new Map<number, Turn<M>[]>();
  const endLayers = (): void => {
    for (const [, turns] of [...tiers].toSorted((a, b) => a[0] - b[0]))
      for (const turn of turns) all.push(turn);
    tiers.clear();
  };
  const backgrounds: TurnSlot<M> = { key: "", steps: maps.map((map) => ({ map, step: undefined })) };
  for (const { steps } of [backgrounds, ...below, gap, ...above]) {
    if (isStage(steps[0]?.step)) {
      const stages = steps.map(({ map, step }) => ({ map, stage: step as DepthStage }));
      if (!actors && stages.every(({ stage }) => stage.floors.length + stage.standing.length === 0)) continue;
      endLayers();
      for (const { stage } of stages) indexOf.set(stage, all.length);
      all.push({ stages });
      continue;
    }
    const byTier = new Map<number, { map: M; entry: SceneEntry | undefined }[]>();
    for (const { map, step } of steps)
      listIn(byTier, map.tier).push({ map, entry: step as SceneEntry | undefined });
    for (const [tier, layers] of byTier) listIn(tiers, tier).push({ layers });
  }
  endLayers();
  return { all, indexOf, gap: indexOf.get(gap.steps[0]?.step as DepthStage) ?? Infinity };
}

/** Adds a map's steps to the slots of the same names. One with a name of its own shares the slot at which it falls, if it can. */
function weave<M>(slots: TurnSlot<M>[], map: M, steps: readonly DrawStep[]): void {
  const keys = steps.map(keyOf);
  const own = new Set(keys);
  let next = 0;
  steps.forEach((step, index) => {
    const key = keys[index]!;
    let at = next;
    while (at < slots.length && slots[at]!.key !== key) at++;
    if (at === slots.length) {
      const other = slots[(at = next)];
      if (!other || own.has(other.key) || isStage(step) || isStage(other.steps[0]!.step))
        slots.splice(at, 0, { key, steps: [] });
    }
    slots[at]!.steps.push({ map, step });
    next = at + 1;
  });
}

function keyOf(step: DrawStep): string {
  return isStage(step) ? `stage ${step.name}` : `layer ${step.layer.name}`;
}

function isStage(step: DrawStep | undefined): step is DepthStage {
  return step !== undefined && !("layer" in step);
}

function listIn<T>(lists: Map<number, T[]>, key: number): T[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key)!;
}
