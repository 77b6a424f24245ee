import type { Rect } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { transformPoint } from "../grid/affine.ts";
import { cornersOf, overlaps } from "../grid/rect.ts";
import { ACTOR_POSITION, type Actor, Figure } from "../render/depth/figure.ts";
import { orderByDepth } from "../render/depth/order.ts";
import type { Host, DrawPlan, DepthStage } from "../render/depth/draw-plan.ts";
import { addActor } from "../render/depth/sorter.ts";
import { toPixel } from "../render/pixel-snap.ts";
import type { SceneEntry } from "../render/scene.ts";
import type { Painter, Shot, ShotOptions } from "../render/shot.ts";
import { MapShot } from "./map-shot.ts";
import { areaOfMap, cellsFrame, groundBoxOf } from "./placing.ts";
import { mergeTurns, type Turns } from "./turns.ts";
import type { World } from "./world.ts";

const NO_STYLE = { opacity: 1, coloring: undefined, blendMode: "normal", position: ACTOR_POSITION } as const;

/** Draws a world through one renderer's shot, and keeps the order of its layers from frame to frame. */
export class WorldShot {
  readonly #world: World;
  readonly #shot: Shot;
  /** The world's grid has no layers. It lends actors its view, and a stage even where no map is loaded. */
  readonly #grid: MapShot;
  /** Back to front. */
  #maps: readonly MapShot[] = [];
  #arranged: { maps: readonly TileMap[]; places: number[] } | undefined;
  #merged: { plans: DrawPlan[]; actors: boolean; turns: Turns<MapShot> } | undefined;
  /** The turn of each of the shot's actors. */
  readonly #actorTurns: number[] = [];
  readonly #hosts = new Map<string, { host: Host; turn: number }>();
  readonly #figures: Figure[] = [];
  readonly #copies: Figure[] = [];

  constructor(world: World, shot: Shot) {
    this.#world = world;
    this.#shot = shot;
    this.#grid = new MapShot(world.grid);
  }

  /** Paints the loaded maps, the actors and the overlays. The shot must be looking at the world's grid. */
  paint(options: ShotOptions, painter: Painter): void {
    const shot = this.#shot;
    const { part, sprites, guests } = options;
    const hosts = sprites || guests ? hostsOf(shot.actors) : undefined;
    this.#arrange();
    for (const map of this.#maps) map.look(shot, this.#world.grid, hosts);
    const turns = this.#turnsFor(hosts !== undefined || part !== undefined);
    this.#placeActors(turns, hosts ?? []);
    try {
      turns.all.forEach((turn, index) => {
        if (part === (index > turns.gap ? "below-actors" : "above-actors")) return;
        if (turn.stages) this.#paintStages(turn.stages, index, painter);
        else this.#paintLayers(turn.layers, options, painter);
      });
      this.#paintWaiting(painter);
      if (options.overlays) this.#paintOverlays(painter);
    } finally {
      for (const { waiting } of this.#maps) waiting.length = 0;
      this.#copies.length = Math.min(this.#copies.length, 2 ** 16);
      this.#figures.length = 0;
      this.#grid.enter(shot);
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
    const placed: { shot: MapShot; ground: Rect; picture: Rect }[] = [];
    for (const map of this.#world.byDepth()) {
      const shot = known.get(map) ?? new MapShot(map);
      const [ground, picture] = [groundBoxOf(map), areaOfMap(map)];
      shot.tier = 0;
      for (const under of placed) {
        // The pictures of isometric neighbours overlap though their cells don't, but unlike maps share no ground.
        const alike = under.shot.map.orientation === map.orientation;
        if (alike ? overlaps(under.ground, ground) : overlaps(under.picture, picture))
          shot.tier = Math.max(shot.tier, under.shot.tier + 1);
      }
      placed.push({ shot, ground, picture });
    }
    placed.sort(
      (a, b) => a.shot.tier - b.shot.tier || a.picture.y - b.picture.y || a.picture.x - b.picture.x,
    );
    this.#maps = [this.#grid, ...placed.map(({ shot }) => shot)];
  }

  #turnsFor(actors: boolean): Turns<MapShot> {
    const maps = this.#maps;
    const old = this.#merged;
    if (old?.actors === actors && maps.every(({ plan }, at) => plan === old.plans[at])) return old.turns;
    this.#merged = { plans: maps.map(({ plan }) => plan), actors, turns: mergeTurns(maps, actors) };
    return this.#merged.turns;
  }

  /** Gives each actor one turn: the last that any map would give it. */
  #placeActors({ indexOf, gap }: Turns<MapShot>, names: readonly string[]): void {
    const { actors } = this.#shot;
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
    layers: readonly { map: MapShot; entry: SceneEntry | undefined }[],
    { mapBackgrounds }: ShotOptions,
    painter: Painter,
  ): void {
    const shot = this.#shot;
    if (!layers[0]!.entry && !mapBackgrounds) return;
    const canWait = layers.every(({ map, entry }) => entry && (!shot.draws(entry) || map.contains(entry)));
    if (!canWait) this.#paintWaiting(painter);
    for (const { map, entry } of layers) {
      if (canWait) {
        if (map.inView) map.waiting.push(entry!);
        continue;
      }
      map.enter(shot);
      if (entry) shot.paintLayer(entry, painter);
      else if (map.inView) this.#paintBackground(map, painter);
      shot.paintRun(painter);
    }
  }

  #paintWaiting(painter: Painter): void {
    const shot = this.#shot;
    for (const map of this.#maps) {
      if (map.waiting.length === 0) continue;
      map.enter(shot);
      for (const entry of map.waiting) shot.paintLayer(entry, painter);
      shot.paintRun(painter);
      map.waiting.length = 0;
    }
  }

  #paintBackground({ map, view }: MapShot, painter: Painter): void {
    const shot = this.#shot;
    const color = map.backgroundColor;
    if (color === undefined) return;
    const corners = cornersOf(cellsFrame(map)).map((corner) => {
      const inView = transformPoint(view.fromPicture, corner.x, corner.y);
      const { x, y } = transformPoint(shot.viewToCanvas, inView.x, inView.y);
      return { x: toPixel(x), y: toPixel(y) };
    });
    painter.paintOverlay((pen) => pen.polygon(corners, color));
  }

  #paintStages(stages: readonly { map: MapShot; stage: DepthStage }[], turn: number, painter: Painter): void {
    const shot = this.#shot;
    const figures = this.#figures;
    this.#paintWaiting(painter);
    figures.length = 0;
    for (const { map, stage } of stages) {
      if (stage.floors.length + stage.standing.length === 0) continue;
      map.enter(shot);
      shot.paintDistant(stage, painter);
      shot.aim(undefined);
      for (const figure of shot.sorter.gather(shot, stage))
        figures.push(map.carry(figure, (this.#copies[figures.length] ??= new Figure(NO_STYLE))));
    }
    this.#grid.enter(shot);
    shot.aim(undefined);
    shot.actors.forEach((actor, at) => {
      if (this.#actorTurns[at] === turn)
        addActor(figures, actor.figureIn(shot), shot, this.#hostOf(actor)?.host);
    });
    if (figures.length > 0) painter.paintFigures(orderByDepth(figures, shot.view, shot.visible));
    for (const { map, stage } of stages) {
      map.enter(shot);
      shot.paintCaptions(stage, painter);
    }
  }

  #paintOverlays(painter: Painter): void {
    const shot = this.#shot;
    for (const map of this.#maps) {
      if (map === this.#grid || !map.inView) continue;
      map.enter(shot);
      shot.paintOverlays(painter, "member");
    }
    this.#grid.enter(shot);
    shot.paintOverlays(painter, "world");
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
