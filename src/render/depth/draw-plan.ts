import { FOOTING } from "../../grid/footing.ts";
import type { Scene, SceneEntry } from "../scene.ts";

/** A place in the order of layers at which figures are sorted and drawn. */
export interface DepthStage {
  /** What tells it from the map's other stages, and matches it with its like in the other maps of a world. */
  readonly name: string;
  /** It lies between the positions of two layers. */
  readonly position: number;
  /** The layers that are drawn here, and not in their own turn, as things that stand. */
  readonly standing: SceneEntry[];
  /** The tile layers that are drawn here as floors. */
  readonly floors: SceneEntry[];
}

/** A layer on which actors are placed. */
export interface Host {
  readonly stage: DepthStage;
  /** Its elevation, if it is a floor. */
  readonly floor: number | undefined;
}

/** A layer that is drawn whole, or a stage. */
export type DrawStep = SceneEntry | DepthStage;

/** A stage comes after the layer before it, and so is part of a range that ends with that layer. */
export const GAP = 0.5;

/**
 * The order of a frame. Actors have a stage just under the first overhead layer. Raised layers above an overhead one
 * are an upper storey, with a stage of its own for those who are high enough.
 */
export class DrawPlan {
  /** Back to front. */
  readonly steps: readonly DrawStep[];
  /** From the ground floor up. */
  readonly #storeys: { stage: DepthStage; from: number }[];
  readonly #hosted = new Map<number, Host>();

  /**
   * `hosts` are the positions of the layers on which actors are placed; with no actors, it is undefined.
   * Layers that are no higher than `actorBase` have no actor under them.
   */
  constructor(scene: Scene, hosts: readonly number[] | undefined, actorBase: number) {
    const { entries, overheads } = scene;
    const gapOver = (position: number): number =>
      (overheads.find((each) => each > position) ?? scene.layerCount) - GAP;
    const ground = newStage("gap", gapOver(-1));
    const sorts = hosts !== undefined || entries.some((entry) => entry.ysort);
    const movable = sorts ? entries.filter(canMove) : [];
    const flat = movable.filter(({ layer, ysort }) => layer.type === "tile" && !ysort);
    const stands = (entry: SceneEntry): boolean =>
      entry.ysort === true || (sortsObjects(entry) && entry.position < ground.position);
    const base = movable
      .filter(stands)
      .reduce((lowest, { elevation }) => Math.min(lowest, elevation), actorBase);
    const staged = new Map<SceneEntry, DepthStage>();
    this.#storeys = [{ stage: ground, from: -Infinity }];

    for (const entry of flat) {
      const position = gapOver(entry.position);
      let { stage } = this.#storeys.at(-1)!;
      if (stage.position !== position) {
        if (entry.elevation <= 0 || entry.role === "collision") continue;
        this.#storeys.push({
          stage: (stage = newStage(`storey ${entry.elevation}`, position)),
          from: entry.elevation,
        });
      }
      // Once one layer of a storey is a floor, those over it must be too, or they would fall behind it.
      if (entry.elevation <= base && stage.floors.length === 0) continue;
      stage.floors.push(entry);
      staged.set(entry, stage);
    }
    const overFloor = ({ position }: SceneEntry): DepthStage | undefined =>
      this.#storeys.find(
        ({ stage }) =>
          stage.position === gapOver(position) && stage.floors[0] && stage.floors[0].position < position,
      )?.stage;
    for (const entry of movable) {
      const isObjects = entry.layer.type === "object";
      if (!stands(entry) && !(isObjects && (entry.elevation > 0 || overFloor(entry)))) continue;
      const stage = this.stageAt(entry.elevation);
      stage.standing.push(entry);
      staged.set(entry, stage);
    }
    // A raised image can't be sorted, but must not fall behind the floors that it is over.
    const whole = entries
      .filter((entry) => !staged.has(entry))
      .map((entry) => {
        const stage = entry.elevation > 0 && entry.layer.type === "image" ? overFloor(entry) : undefined;
        return stage ? { ...entry, position: stage.position } : entry;
      });

    const stages = new Set(this.#storeys.map(({ stage }) => stage));
    for (const host of hosts ?? []) {
      const entry = entries.find(({ position }) => position === host);
      const stage = (entry && staged.get(entry)) ?? newStage(`on ${entry?.layer.name}`, host + GAP / 2);
      if (entry && !staged.has(entry) && sortsObjects(entry)) {
        stage.standing.push(entry);
        staged.set(entry, stage);
      }
      this.#hosted.set(host, { stage, floor: stage.floors.find((each) => each === entry)?.elevation });
      stages.add(stage);
    }
    this.steps = [...stages, ...whole].toSorted((a, b) => a.position - b.position);
  }

  /** The position of the gap for actors. */
  get gap(): number {
    return this.#storeys[0]!.stage.position;
  }

  /** The stage of an actor that is at a height above the map. */
  stageAt(z: number): DepthStage {
    let index = this.#storeys.length - 1;
    while (z < this.#storeys[index]!.from - FOOTING) index--;
    return this.#storeys[index]!.stage;
  }

  /** Where an actor goes that is placed on one of the hosts. */
  hostAt(host: number): Host {
    return this.#hosted.get(host)!;
  }
}

function newStage(name: string, position: number): DepthStage {
  return { name, position, standing: [], floors: [] };
}

function scrollsWithMap({ parallaxX, parallaxY }: SceneEntry): boolean {
  return parallaxX === 1 && parallaxY === 1;
}

function canMove(entry: SceneEntry): boolean {
  return (
    entry.layer.type !== "image" &&
    scrollsWithMap(entry) &&
    (entry.ysort === true || entry.role !== "overhead")
  );
}

/** Whether an object layer's tiles are decals: it says so, or Tiled does not draw it by depth. */
export function liesFlat({ layer, ysort, role }: SceneEntry): boolean {
  return !(ysort ?? (layer.type === "object" && layer.drawOrder === "topdown" && role !== "ground"));
}

function sortsObjects(entry: SceneEntry): boolean {
  return entry.layer.type === "object" && !liesFlat(entry) && scrollsWithMap(entry);
}

const plans = new WeakMap<readonly SceneEntry[], Map<string | undefined, DrawPlan>>();

/** The plan for a scene as it is now. `lowest` is the height of the lowest actor above the map. */
export function planOf(scene: Scene, hosts: readonly number[] | undefined, lowest: number): DrawPlan {
  let known = plans.get(scene.entries);
  if (!known || known.size > 16) plans.set(scene.entries, (known = new Map()));
  // Sorting the ground tile by tile is costly, so that is done only while someone is below it.
  let base = lowest + FOOTING >= 0 ? 0 : -Infinity;
  if (base < 0)
    for (const { elevation } of scene.entries)
      if (elevation <= lowest + FOOTING) base = Math.max(base, elevation);
  const key = base === 0 ? hosts?.join() : `${hosts?.join()} ${base}`;
  let plan = known.get(key);
  if (!plan) known.set(key, (plan = new DrawPlan(scene, hosts, base)));
  return plan;
}
