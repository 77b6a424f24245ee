import type { Entry, Scene } from "../scene.ts";
import { FOOTING } from "./order.ts";

/** A place in the order of layers at which figures are sorted and drawn. */
export interface Stage {
  /** It lies between the positions of two layers. */
  readonly position: number;
  /** The layers that are drawn here, and not in their own turn, as things that stand. */
  readonly standing: Entry[];
  /** The tile layers that are drawn here as floors. */
  readonly floors: Entry[];
}

/** A layer that is drawn whole, or a stage. */
export type Step = Entry | Stage;

/** A stage comes after the layer before it, and so is part of a range that ends with that layer. */
export const GAP = 0.5;

/**
 * The order of a frame. Actors have a stage just under the first overhead layer. Raised layers above an overhead one
 * are an upper storey, with a stage of its own for those who are high enough.
 */
export class Plan {
  /** Back to front. */
  readonly steps: readonly Step[];
  /** From the ground floor up. */
  readonly #storeys: { stage: Stage; from: number }[];
  readonly #hosted = new Map<number, Stage>();

  /** `hosts` are the positions of the layers on which actors are placed; with no actors, it is undefined. */
  constructor(scene: Scene, hosts: readonly number[] | undefined) {
    const { entries, overheads } = scene;
    const gapOver = (position: number): number =>
      (overheads.find((each) => each > position) ?? scene.layerCount) - GAP;
    const ground = newStage(gapOver(-1));
    const sorts = hosts !== undefined || entries.some((entry) => entry.ysort);
    const movable = sorts ? entries.filter(canMove) : [];
    const flat = movable.filter(({ layer, ysort }) => layer.type === "tile" && !ysort);
    const base = flat.reduce((lowest, { elevation }) => Math.min(lowest, elevation), 0);
    const staged = new Map<Entry, Stage>();
    this.#storeys = [{ stage: ground, from: -Infinity }];

    for (const entry of flat) {
      const position = gapOver(entry.position);
      let { stage } = this.#storeys.at(-1)!;
      // Once one layer of a storey is a floor, those over it must be too, or they would fall behind it.
      if (entry.elevation === base && !(stage.position === position && stage.floors.length > 0)) continue;
      if (stage.position !== position)
        this.#storeys.push({ stage: (stage = newStage(position)), from: entry.elevation });
      stage.floors.push(entry);
      staged.set(entry, stage);
    }
    for (const entry of movable) {
      const raised = entry.layer.type === "object" && entry.elevation > 0;
      if (!(entry.ysort || raised || (sortsObjects(entry) && entry.position < ground.position))) continue;
      const stage = this.stageAt(entry.elevation);
      stage.standing.push(entry);
      staged.set(entry, stage);
    }

    const stages = new Set(this.#storeys.map(({ stage }) => stage));
    for (const host of hosts ?? []) {
      const entry = entries.find(({ position }) => position === host);
      const stage = (entry && staged.get(entry)) ?? newStage(host + GAP / 2);
      if (entry && !staged.has(entry) && sortsObjects(entry)) {
        stage.standing.push(entry);
        staged.set(entry, stage);
      }
      this.#hosted.set(host, stage);
      stages.add(stage);
    }
    this.steps = [...entries.filter((entry) => !staged.has(entry)), ...stages].toSorted(
      (a, b) => a.position - b.position,
    );
  }

  /** The position of the gap for actors. */
  get gap(): number {
    return this.#storeys[0]!.stage.position;
  }

  /** The stage of an actor that is at a height above the map. */
  stageAt(z: number): Stage {
    let index = this.#storeys.length - 1;
    while (z < this.#storeys[index]!.from - FOOTING) index--;
    return this.#storeys[index]!.stage;
  }

  /** The stage of an actor that is placed on one of the hosts. */
  stageOn(host: number): Stage {
    return this.#hosted.get(host)!;
  }
}

function newStage(position: number): Stage {
  return { position, standing: [], floors: [] };
}

function scrollsWithMap({ parallaxX, parallaxY }: Entry): boolean {
  return parallaxX === 1 && parallaxY === 1;
}

function canMove(entry: Entry): boolean {
  return (
    entry.layer.type !== "image" &&
    scrollsWithMap(entry) &&
    (entry.ysort === true || entry.role !== "overhead")
  );
}

/** Whether Tiled draws an object layer by depth, and nothing says that it lies flat. */
function sortsObjects(entry: Entry): boolean {
  const { layer, ysort, role } = entry;
  return (
    layer.type === "object" &&
    layer.drawOrder === "topdown" &&
    ysort !== false &&
    role !== "ground" &&
    scrollsWithMap(entry)
  );
}

const plans = new WeakMap<readonly Entry[], Map<string | undefined, Plan>>();

/** The plan for a scene as it is now. */
export function planOf(scene: Scene, hosts: readonly number[] | undefined): Plan {
  let known = plans.get(scene.entries);
  if (!known || known.size > 16) plans.set(scene.entries, (known = new Map()));
  const key = hosts?.join();
  let plan = known.get(key);
  if (!plan) known.set(key, (plan = new Plan(scene, hosts)));
  return plan;
}
