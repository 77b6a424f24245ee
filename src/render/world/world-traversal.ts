import type { Rect } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { transformPoint } from "../../grid/affine.ts";
import { cornersOf, overlaps } from "../../grid/rect.ts";
import { areaOfMap, cellsFrame, groundBoxOf } from "../../world/placing.ts";
import type { World } from "../../world/world.ts";
import type { DepthStage, DrawPlan, Host } from "../depth/draw-plan.ts";
import { type Actor, ACTOR_POSITION, Figure } from "../depth/figure.ts";
import { orderByDepth } from "../depth/order.ts";
import { addActor } from "../depth/sorter.ts";
import type { DrawState } from "../draw-state.ts";
import type { Painter } from "../painter.ts";
import { toPixel } from "../pixel-snap.ts";
import type { SceneEntry } from "../scene.ts";
import { type Traversal, worldTraversals } from "../traversal.ts";
import { MapInWorld } from "./map-in-world.ts";
import { mergeTurns, type Turns } from "./turns.ts";

const NO_STYLE = { opacity: 1, coloring: undefined, blendMode: "normal", position: ACTOR_POSITION } as const;

/** Lets renderers draw a world. */
export function makeDrawable(world: World): World {
  const known = new WeakMap<Traversal, WorldTraversal>();
  worldTraversals.set(world, (traversal, painter) => {
    let own = known.get(traversal);
    if (!own) known.set(traversal, (own = new WorldTraversal(world, traversal)));
    own.paint(painter);
  });
  return world;
}

/** Goes through a world's maps for one renderer, and keeps the order of their layers from frame to frame. */
class WorldTraversal {
  readonly #world: World;
  readonly #traversal: Traversal;
  readonly #state: DrawState;
  /** The world's grid has no layers. It lends actors its view, and a stage even where no map is loaded. */
  readonly #grid: MapInWorld;
  /** Back to front. */
  #maps: readonly MapInWorld[] = [];
  #arranged: { maps: readonly TileMap[]; places: number[] } | undefined;
  #merged: { plans: DrawPlan[]; actors: boolean; turns: Turns<MapInWorld> } | undefined;
  /** The turn of each of the request's actors. */
  readonly #actorTurns: number[] = [];
  readonly #hosts = new Map<string, { host: Host; turn: number }>();
  readonly #figures: Figure[] = [];
  readonly #copies: Figure[] = [];

  constructor(world: World, traversal: Traversal) {
    this.#world = world;
    this.#traversal = traversal;
    this.#state = traversal.state;
    this.#grid = new MapInWorld(world.grid);
  }

  /** Paints the loaded maps, the actors and the overlays. The state must be looking at the world's grid. */
  paint(painter: Painter): void {
    const state = this.#state;
    const { part, sprites, guests, overlays } = state.request.options;
    const hosts = sprites || guests ? hostsOf(state.request.actors) : undefined;
    this.#arrange();
    for (const map of this.#maps) map.look(state, this.#world.grid, hosts);
    const turns = this.#turnsFor(hosts !== undefined || part !== undefined);
    this.#placeActors(turns, hosts ?? []);
    try {
      turns.all.forEach((turn, index) => {
        if (part === (index > turns.gap ? "below-actors" : "above-actors")) return;
        if (turn.stages) this.#paintStages(turn.stages, index, painter);
        else this.#paintLayers(turn.layers, painter);
      });
      this.#paintWaiting(painter);
      if (overlays) this.#paintOverlays(painter);
    } finally {
      for (const { waiting } of this.#maps) waiting.length = 0;
      this.#copies.length = Math.min(this.#copies.length, 2 ** 16);
      this.#figures.length = 0;
      this.#grid.enter(state);
    }
  }

  /** Orders the maps, if any has come, gone or moved. */
  #arrange(): void {
    const { maps } = this.#world;
    const old = this.#arranged;
    const stays = (map: TileMap, at: number): boolean =>
      map.x === old?.places[2 * at] && map.y === old.places[2 * at + 1];
    if (old?.maps === maps && maps.every(stays)) return;
    this.#arranged = { maps, places: maps.flatMap(({ x, y }) => [x, y]) };
    this.#merged = undefined;
    // The copies refer to maps that may have gone.
    this.#copies.length = 0;

    const known = new Map(this.#maps.map((each) => [each.map, each]));
    const placed: { member: MapInWorld; ground: Rect; picture: Rect }[] = [];
    for (const map of this.#world.byDepth()) {
      const member = known.get(map) ?? new MapInWorld(map);
      const [ground, picture] = [groundBoxOf(map), areaOfMap(map)];
      member.tier = 0;
      for (const under of placed) {
        // The pictures of isometric neighbours overlap though their cells don't, but unlike maps share no ground.
        const alike = under.member.map.orientation === map.orientation;
        if (alike ? overlaps(under.ground, ground) : overlaps(under.picture, picture))
          member.tier = Math.max(member.tier, under.member.tier + 1);
      }
      placed.push({ member, ground, picture });
    }
    placed.sort(
      (a, b) => a.member.tier - b.member.tier || a.picture.y - b.picture.y || a.picture.x - b.picture.x,
    );
    this.#maps = [this.#grid, ...placed.map(({ member }) => member)];
  }

  #turnsFor(actors: boolean): Turns<MapInWorld> {
    const maps = this.#maps;
    const old = this.#merged;
    if (old?.actors === actors && maps.every(({ plan }, at) => plan === old.plans[at])) return old.turns;
    this.#merged = { plans: maps.map(({ plan }) => plan), actors, turns: mergeTurns(maps, actors) };
    return this.#merged.turns;
  }

  /** Gives each actor one turn: the last that any map would give it. */
  #placeActors({ indexOf, gap }: Turns<MapInWorld>, names: readonly string[]): void {
    const { actors } = this.#state.request;
    const hosts = this.#hosts;
    hosts.clear();
    for (const name of names) {
      for (const { scene, plan } of this.#maps) {
        const extent = scene.findExtent(name);
        const host = extent && plan.hostAt(extent.last);
        const turn = host ? indexOf.get(host.stage)! : -1;
        if (host && turn > (hosts.get(name)?.turn ?? -1)) hosts.set(name, { host, turn });
      }
    }
    const tall = this.#maps.filter(({ plan }) => plan.stageAt(Infinity) !== plan.stageAt(-Infinity));
    this.#actorTurns.length = actors.length;
    actors.forEach((actor, at) => {
      let turn = gap;
      for (const { plan, map } of tall)
        turn = Math.max(turn, indexOf.get(plan.stageAt((actor.z - map.z) / map.scale))!);
      this.#actorTurns[at] = this.#hostOf(actor)?.turn ?? turn;
    });
  }

  #hostOf({ layer }: Actor): { host: Host; turn: number } | undefined {
    return layer === undefined ? undefined : this.#hosts.get(nameOf(layer));
  }

  #paintLayers(
    layers: readonly { map: MapInWorld; entry: SceneEntry | undefined }[],
    painter: Painter,
  ): void {
    const state = this.#state;
    if (!layers[0]!.entry && !state.request.options.mapBackgrounds) return;
    const canWait = layers.every(
      ({ map, entry }) => entry && (!state.request.draws(entry) || map.contains(entry)),
    );
    if (!canWait) this.#paintWaiting(painter);
    for (const { map, entry } of layers) {
      if (canWait) {
        if (map.inView) map.waiting.push(entry!);
        continue;
      }
      map.enter(state);
      if (entry) this.#traversal.paintLayer(entry, painter);
      else if (map.inView) this.#paintBackground(map, painter);
      this.#traversal.paintRun(painter);
    }
  }

  #paintWaiting(painter: Painter): void {
    const state = this.#state;
    for (const map of this.#maps) {
      if (map.waiting.length === 0) continue;
      map.enter(state);
      for (const entry of map.waiting) this.#traversal.paintLayer(entry, painter);
      this.#traversal.paintRun(painter);
      map.waiting.length = 0;
    }
  }

  #paintBackground({ map, view }: MapInWorld, painter: Painter): void {
    const state = this.#state;
    const color = map.backgroundColor;
    if (color === undefined) return;
    const corners = cornersOf(cellsFrame(map)).map((corner) => {
      const inView = transformPoint(view.fromPicture, corner.x, corner.y);
      const { x, y } = transformPoint(state.viewToCanvas, inView.x, inView.y);
      return { x: toPixel(x), y: toPixel(y) };
    });
    painter.paintOverlay((pen) => pen.polygon(corners, color));
  }

  #paintStages(
    stages: readonly { map: MapInWorld; stage: DepthStage }[],
    turn: number,
    painter: Painter,
  ): void {
    const state = this.#state;
    const figures = this.#figures;
    this.#paintWaiting(painter);
    figures.length = 0;
    for (const { map, stage } of stages) {
      if (stage.floors.length + stage.standing.length === 0) continue;
      map.enter(state);
      this.#traversal.paintDistant(stage, painter);
      state.aim(undefined);
      for (const figure of this.#traversal.sorter.gather(state, stage))
        figures.push(map.carry(figure, (this.#copies[figures.length] ??= new Figure(NO_STYLE))));
    }
    this.#grid.enter(state);
    state.aim(undefined);
    state.request.actors.forEach((actor, at) => {
      if (this.#actorTurns[at] === turn)
        addActor(figures, actor.figureIn(state), state, this.#hostOf(actor)?.host);
    });
    if (figures.length > 0) painter.paintFigures(figures, orderByDepth(figures, state));
    for (const { map, stage } of stages) {
      map.enter(state);
      this.#traversal.paintCaptions(stage, painter);
    }
  }

  #paintOverlays(painter: Painter): void {
    const state = this.#state;
    for (const map of this.#maps) {
      if (map === this.#grid || !map.inView) continue;
      map.enter(state);
      this.#traversal.paintOverlays(painter, "member");
    }
    this.#grid.enter(state);
    this.#traversal.paintOverlays(painter, "world");
  }
}

function hostsOf(actors: readonly Actor[]): string[] {
  const names = new Set<string>();
  for (const { layer } of actors) if (layer !== undefined) names.add(nameOf(layer));
  return [...names];
}

/** In a world, a layer stands for all those of its name. */
function nameOf(layer: Layer | string): string {
  return typeof layer === "string" ? layer : layer.name;
}
