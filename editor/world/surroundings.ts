import { effect, signal } from "@preact/signals";
import {
  Camera,
  type DrawOptions,
  type Point,
  type Rect,
  type Renderer,
  type TileMap,
  type WorldEntry,
} from "tilewright";
import { footprintOf, type MapFootprint } from "tilewright/project";
import { isDark } from "../light/hour.ts";
import { documents, mapDocumentOf } from "../project/documents.ts";
import { pullLinks } from "../project/links.ts";
import type { MapDocument } from "../project/map-document.ts";
import type { ScreenPen } from "../stage/screen-pen.ts";
import { drawing, session as shownSession } from "../state/app.ts";
import { open } from "../state/open.ts";
import type { Session } from "../state/session.ts";
import { nameOf } from "../workspace/workspace.ts";
import { arranging } from "./arrange.ts";
import { documentAt, faultAt, mapAt, MOST_NEIGHBOURS, neighboursRead, wantMaps } from "./neighbour-maps.ts";
import { Shade } from "./shade.ts";
import { isPlaceOf, preferredPlace, shownPlace, watchWorlds, type WorldPlace } from "./world-files.ts";

/** Whether the maps round the one being edited are drawn. */
export const showNeighbours = signal(true);

/** A map of the world, and the rectangle that it takes on the screen. */
export interface Neighbour extends WorldPlace {
  readonly box: Rect;
}

const MOST_OUTLINES = 1000;
const LEAST_LABELLED = 80;
const DIMMED = "#12151a60";
const BROKEN = "#ff8a80";

/** Measuring an infinite map goes through its chunks, so it is done once for each change. */
const footprints = new WeakMap<TileMap, MapFootprint>();

/**
 * The world round the map of a session, as that session's camera sees it.
 *
 * The nearest maps in view are drawn, up to `MOST_NEIGHBOURS`, and the rest are outlines. LDtk levels of another depth
 * are left out, and so are maps that don't touch this one if the world sets `onlyShowAdjacentMaps`.
 */
export class Surroundings {
  /** A map that is being dragged, and where it is now. */
  dragged: { entry: WorldEntry; to: Point } | undefined;
  readonly #session: Session;
  readonly #redraw: (cause?: unknown) => void;
  readonly #shades = new Map<string, Shade>();
  /** The open neighbours whose linked layers have what was last painted on their sources. */
  readonly #pulled = new Set<MapDocument>();
  /** Those in view, nearest first. */
  #visible: Neighbour[] = [];
  /** Where the session's own map lay at the last look. */
  #last: (Point & { world: string }) | undefined;

  /** `redraw` asks for a frame. */
  constructor(session: Session, redraw: (cause?: unknown) => void) {
    this.#session = session;
    this.#redraw = redraw;
  }

  /** Ends a drag, so that each map shows where the world's file has it. */
  drop(): void {
    this.dragged = undefined;
    this.#redraw();
  }

  /** Asks for a frame whenever what it shows changes, until the function that it gives is called. */
  watch(): () => void {
    const stops = [
      watchWorlds(),
      this.#session.document.steps.subscribe(() => {
        this.#pulled.clear();
        this.#redraw();
      }),
      effect(() =>
        this.#redraw([shownPlace, showNeighbours, arranging, neighboursRead].map(({ value }) => value)),
      ),
      effect(() => {
        const listeners = documents.value.flatMap(
          ({ ref }) => mapDocumentOf(ref)?.map.onChange(this.#redraw) ?? [],
        );
        return () => listeners.forEach((stop) => stop());
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** The session's own map in its world. */
  get own(): Neighbour | undefined {
    const place = shownPlace.peek();
    return place && { ...place, box: this.#boxOf(place, this.#worldOrigin(place)) };
  }

  /** Finds the maps that are in view, and asks for them. Call it before each frame. */
  look(): void {
    const own = shownPlace.peek();
    const { camera, viewport } = this.#session;
    const [last, now] = [this.#last, own && { ...this.#positionOf(own.entry), world: own.file.location }];
    this.#last = now;
    // When it is the map being edited that moves, the world should stay still.
    if (last && now?.world === last.world && (now.x !== last.x || now.y !== last.y))
      viewport.pan({ x: 0, y: 0 }, { x: (now.x - last.x) * camera.zoom, y: (now.y - last.y) * camera.zoom });
    this.#visible = [];
    if (!own || !(showNeighbours.peek() || arranging.peek())) return;

    const origin = this.#worldOrigin(own);
    const screen = { x: 0, y: 0, width: camera.width, height: camera.height };
    const home = own.layout.onlyAdjacent && !arranging.peek() ? this.#boxOf(own, origin) : undefined;
    const distance = ({ box }: Neighbour): number =>
      Math.hypot(box.x + (box.width - screen.width) / 2, box.y + (box.height - screen.height) / 2);
    this.#visible = own.layout.entries
      .filter((entry) => entry !== own.entry && entry.depth === own.entry.depth)
      .map((entry) => ({ ...own, entry, box: this.#boxOf({ ...own, entry }, origin) }))
      .filter(({ box }) => touch(box, screen) && (!home || touch(box, home)))
      .toSorted((a, b) => distance(a) - distance(b))
      .slice(0, MOST_OUTLINES);
    const nearest = this.#visible.slice(0, MOST_NEIGHBOURS);
    wantMaps(nearest);
    for (const document of drawing.peek() ? [] : nearest.map(documentAt))
      if (document && !this.#pulled.has(document) && this.#pulled.add(document)) pullLinks(document);
  }

  /** Clears the canvas and draws the neighbours, dimmed. Gives false, and does neither, if none is in view. */
  draw(renderer: Renderer, options: DrawOptions): boolean {
    const drawn = this.#visible.slice(0, MOST_NEIGHBOURS).filter(mapAt).toReversed();
    const fill = (color: string, boxes: Rect[], clear = false): void => {
      if (!this.#shades.has(color)) this.#shades.set(color, new Shade(color));
      this.#shades.get(color)!.draw(renderer, this.#session.camera, boxes, clear);
    };
    for (const [index, place] of drawn.entries()) {
      const map = mapAt(place)!;
      const camera = new Camera({ width: 0, height: 0 });
      this.#aim(camera, map, place.entry);
      // The boxes of other grids overlap where their maps interlock.
      const background = map.orientation === "orthogonal" && map.backgroundColor;
      if (background) fill(background, [place.box], index === 0);
      renderer.draw(map, camera, { ...options, clear: index === 0 && !background });
    }
    // The night dims them enough.
    if (drawn.length > 0 && !isDark.peek())
      fill(
        DIMMED,
        drawn.map(({ box }) => box),
      );
    return drawn.length > 0;
  }

  /** Outlines and names the neighbours, and marks the one that a press would take. */
  drawGuides(pen: ScreenPen, marked: WorldEntry | undefined): void {
    const own = arranging.peek() && this.own;
    const all = own ? [...this.#visible, own] : this.#visible;
    pen.hairlines(all.map(({ box }) => [...cornersOf(box), box]));
    for (const [index, place] of all.entries()) {
      const { box, entry } = place;
      const fault = faultAt(place);
      if (entry === marked) pen.region(cornersOf(box));
      else if (fault || (own && index < MOST_NEIGHBOURS)) pen.outline(cornersOf(box), true, fault && BROKEN);
      const at = { x: Math.max(box.x, 0) + 4, y: Math.max(box.y, 0) + 24 };
      const isRoomy = box.x + box.width - at.x >= LEAST_LABELLED && box.y + box.height >= at.y;
      const name = fault ? `Can't be read: ${nameOf(entry.name)}` : nameOf(entry.name);
      if (isRoomy || entry === marked) pen.label(name, at);
    }
  }

  /** The map under a screen position. The session's own comes first. */
  at({ x, y }: Point): Neighbour | undefined {
    const { own } = this;
    return own && [own, ...this.#visible].find(({ box }) => touch(box, { x, y, width: 0, height: 0 }, 0));
  }

  /** Goes on in a neighbour, which stays where it is on the screen. */
  async enter(place: WorldPlace): Promise<void> {
    const own = shownPlace.peek()!;
    const origin = this.#worldOrigin(own);
    const next = await goToPlace(place);
    if (!next) return;
    this.#aim(next.camera, next.map, place.entry, origin);
    next.lookAt(next.camera);
  }

  /** Gives a camera the stage's size and zoom, and moves it so that a map shows at its place. */
  #aim(
    camera: Camera,
    map: TileMap,
    entry: WorldEntry,
    origin = this.#worldOrigin(shownPlace.peek()!),
  ): void {
    const { width, height, pixelRatio, zoom } = this.#session.camera;
    Object.assign(camera, { width, height, pixelRatio, zoom });
    const [now, { x, y }] = [pictureOrigin(camera, map), this.#positionOf(entry)];
    const centre = camera.screenToGround(
      map,
      width / 2 + now.x - origin.x - x * zoom,
      height / 2 + now.y - origin.y - y * zoom,
    );
    Object.assign(camera, centre);
  }

  #positionOf(entry: WorldEntry): Point {
    const { x, y } = this.dragged?.entry === entry ? this.dragged.to : entry;
    return { x, y };
  }

  /** Where the origin of the world is on the screen. */
  #worldOrigin(own: WorldPlace): Point {
    const { camera, map } = this.#session;
    const [corner, { x, y }] = [pictureOrigin(camera, map), this.#positionOf(own.entry)];
    return { x: corner.x - x * camera.zoom, y: corner.y - y * camera.zoom };
  }

  #boxOf(place: WorldPlace, origin: Point): Rect {
    const { zoom } = this.#session.camera;
    const { entry, layout } = place;
    // The size in a `.world` is a note that may be out of date, while that of a level is exact.
    const map = layout.placedBy === "ldtk" ? undefined : mapAt(place);
    const cells = map ? measure(map).cells : { ...entry, x: 0, y: 0 };
    const [{ x, y }, scale] = [this.#positionOf(entry), zoom * (map?.scale ?? 1)];
    const usual = measure(this.#session.map).cells;
    return {
      x: origin.x + x * zoom + cells.x * scale,
      y: origin.y + y * zoom + cells.y * scale,
      width: (cells.width || usual.width) * scale,
      height: (cells.height || usual.height) * scale,
    };
  }
}

/** Shows the map at a place, and gives its session. If it can't be opened the user is told. */
export async function goToPlace(place: WorldPlace): Promise<Session | undefined> {
  const { file, layout, entry } = place;
  await open(file.refOf(layout, entry));
  const shown = shownSession.peek();
  if (!shown || !isPlaceOf(place, shown.document.files.ref)) return undefined;
  preferredPlace.value = { world: file.location, x: entry.x, y: entry.y };
  return shown;
}

function measure(map: TileMap): MapFootprint {
  if (!footprints.has(map)) {
    footprints.set(map, footprintOf(map));
    const stop = map.onChange(() => {
      footprints.delete(map);
      stop();
    });
  }
  return footprints.get(map)!;
}

/** Where on the screen the point of a map is that a world puts at its x and y. */
function pictureOrigin(camera: Camera, map: TileMap): Point {
  const [ground, { origin }] = [camera.groundToScreen(map, map.x, map.y), measure(map)];
  const scale = camera.zoom * map.scale;
  return { x: ground.x - origin.x * scale, y: ground.y - origin.y * scale };
}

function touch(a: Rect, b: Rect, slack = 0.5): boolean {
  return (
    a.x <= b.x + b.width + slack &&
    b.x <= a.x + a.width + slack &&
    a.y <= b.y + b.height + slack &&
    b.y <= a.y + a.height + slack
  );
}

function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}
