import type { ErrorCode } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { EditStore } from "./edit-store.ts";
import { watchMap } from "./edits.ts";
import type { WorldEntry } from "./entry.ts";
import { type LinkFetcher, LinkRepair } from "./link-repair.ts";
import { areaOfMap, placeMap } from "./placing.ts";
import type { Failures } from "./repairs.ts";
import type { Stock } from "./stock.ts";

/** Reads a map afresh from its file. */
export type MemberReader = (signal: AbortSignal | undefined) => Promise<TileMap>;

/** A load that is wanted or under way. */
export interface Request {
  readonly done: Promise<TileMap>;
  readonly resolve: (map: TileMap) => void;
  readonly reject: (reason: unknown) => void;
  readonly stop: AbortController;
  started: boolean;
  /** Whether a caller waits for this very map, and so hears of its failure, and must not have it dropped. */
  asked: boolean;
}

interface MemberOptions {
  /** With false, its map stays where its own file puts it. */
  placed?: boolean;
  links?: LinkFetcher;
}

/** One entry of a world, and what has become of its map. */
export class WorldMember {
  entry: WorldEntry;
  /** What its edits are saved under. */
  key: string;
  /** Its cells in the world's picture: as the file says, until the map has been seen. */
  area: Rect;
  /** Its map, while that is in the world. */
  map: TileMap | undefined;
  request: Request | undefined;
  /** The loads that have failed since it was last loaded or far away, and the kinds of their errors. */
  failures: (Failures & { codes: ErrorCode[] }) | undefined;
  /** Asks again for the sources of its map's links. */
  linkRepair: LinkRepair | undefined;
  /** Whether the game has changed its map. */
  edited = false;
  /** Hears that its map has joined or left, or is about to change in any way that is reported. */
  onChange: (() => void) | undefined;
  readonly #reader: MemberReader;
  readonly #stock: Stock;
  readonly #edits: EditStore;
  readonly #placed: boolean;
  readonly #links: LinkFetcher | undefined;
  /** A map that is watched for edits: the one in the world, or one that has left it. */
  #held: { map: TileMap; unwatch: () => void; customTypes: unknown; location: unknown } | undefined;
  /** A map that was read only to be measured, and saves reading it again if it is wanted soon. */
  #spare: TileMap | undefined;
  /** Whether the game has changed a template or a tileset of its map's own. */
  #editedAside = false;

  constructor(
    entry: WorldEntry,
    reader: MemberReader,
    stock: Stock,
    edits: EditStore,
    { placed = true, links }: MemberOptions = {},
  ) {
    const { x, y, width, height } = (this.entry = Object.freeze(entry));
    this.area = { x, y, width, height };
    this.#reader = reader;
    this.#stock = stock;
    this.#edits = edits;
    this.key = entry.id ?? entry.name;
    this.#placed = placed;
    this.#links = links;
  }

  /** A map that can join without being read. */
  get ready(): TileMap | undefined {
    return this.#held?.map ?? this.#spare;
  }

  /** Reads its map, and puts that in its place. */
  async read(signal: AbortSignal | undefined): Promise<TileMap> {
    const map = await this.#stock.admit(() => this.#reader(signal), signal);
    if (this.#placed) placeMap(Object.assign(map, { ownPosition: { x: map.x, y: map.y } }), this.entry);
    this.area = areaOfMap(map);
    return map;
  }

  /** Reads its map before the world opens, and fills in a size that the file left out. */
  async measure(signal: AbortSignal | undefined): Promise<TileMap> {
    const map = await this.read(signal);
    this.#spare = map;
    this.measureLike(this);
    return map;
  }

  /** The same, from a member that has measured the same map. */
  measureLike({ entry: other, area: { x, y, width, height } }: WorldMember): void {
    const { entry } = this;
    this.area = { x: x - other.x + entry.x, y: y - other.y + entry.y, width, height };
    this.entry = Object.freeze({ ...entry, width: entry.width || width, height: entry.height || height });
  }

  join(map: TileMap): void {
    this.map = map;
    this.onChange?.();
    this.#spare = undefined;
    if (!this.#held) {
      this.#held = { map, unwatch: this.#watch(map), customTypes: map.customTypes, location: map.location };
      this.edited = this.#edits.open(this.key, map);
    }
    if (!this.#links?.faultOf(map)) return;
    // A source may bring a tileset that it embeds.
    this.linkRepair ??= new LinkRepair(map, this.#links, this.#stock, () => {
      this.#held!.unwatch();
      this.#held!.unwatch = this.#watch(map);
    });
  }

  /** Takes its map out of the world, and lets go of it unless that would lose an edit. */
  leave(): void {
    this.area = areaOfMap(this.map!);
    this.map = undefined;
    this.onChange?.();
    // What the running code goes on to do counts too, as in a listener for `unload`.
    void (async () => {
      for (let turn = 0; turn < 3; turn++) await Promise.resolve();
      if (this.map || !this.#held) return;
      // These two fields report nothing when they are assigned.
      const { map, customTypes, location } = this.#held;
      this.edited ||= map.customTypes !== customTypes || map.location !== location;
      if (this.#edits.shelve(this.key, this.edited, this.#editedAside)) this.#letGo();
    })();
  }

  /** Lets go of a map that was read only to be measured. */
  dropSpare(): void {
    if (this.#spare) this.#stock.dismiss(this.#spare);
    this.#spare = undefined;
  }

  /** Lets go of a map that has left, and forgets its edits. */
  release(): void {
    this.#edits.discard(this.key);
    this.#letGo();
  }

  #letGo(): void {
    if (this.#held) this.#stock.dismiss(this.#held.map);
    this.#held?.unwatch();
    this.#held = undefined;
    this.edited = this.#editedAside = false;
    this.linkRepair?.destroy();
    this.linkRepair = undefined;
  }

  #watch(map: TileMap): () => void {
    return watchMap(
      map,
      this.#stock.shares,
      (isOfMap) => {
        this.edited = true;
        this.#editedAside ||= !isOfMap;
      },
      () => this.onChange?.(),
    );
  }
}

/** A request that has not started. */
export function createRequest(): Request {
  let settle!: Pick<Request, "resolve" | "reject">;
  const done = new Promise<TileMap>((resolve, reject) => (settle = { resolve, reject }));
  // Often nobody waits for it.
  done.catch(() => undefined);
  return { done, ...settle, stop: new AbortController(), started: false, asked: false };
}
