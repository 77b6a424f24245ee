import type { Emitter } from "../core/emitter.ts";
import { badArgument, messageOf, TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { WorldEvents } from "./events.ts";
import { createRequest, type Request, type WorldMember } from "./member.ts";
import { oneMore } from "./repairs.ts";
import type { Stock } from "./stock.ts";

/** Loads take turns, so that the nearest maps come first. */
const MOST_LOADS = 4;
const DESTROYED = "This world has been destroyed.";

/** Loads and drops the maps that a world chooses, a few at a time, and tells its listeners. */
export class MemberLoader {
  readonly #stock: Stock;
  readonly #events: Emitter<WorldEvents>;
  readonly #warn: (warning: TilewrightError) => void;
  readonly #onChange: () => void;
  /** The members whose requests have not started, the most urgent last. One that is asked for again is listed again. */
  #waiting: WorldMember[] = [];
  /** The length at which that list is next rid of its repeats. */
  #mostWaiting = 0;
  #loading = 0;
  #destroyed = false;

  /** `onChange` is called when a map has joined or left, before any listener hears of it. */
  constructor(
    stock: Stock,
    events: Emitter<WorldEvents>,
    warn: (warning: TilewrightError) => void,
    onChange: () => void,
  ) {
    this.#stock = stock;
    this.#events = events;
    this.#warn = warn;
    this.#onChange = onChange;
  }

  /** Joins a map that is ready, or requests it. A request waits for `start`. `asked` says that a caller waits for this very map. */
  want(member: WorldMember, asked: boolean): Promise<TileMap> {
    // A listener may have destroyed the world since the caller checked.
    if (this.#destroyed) return Promise.reject(badArgument(DESTROYED));
    const ready = member.map ?? (member.request ? undefined : member.ready);
    if (ready && !member.map) this.#join(member, ready);
    if (ready) return Promise.resolve(ready);
    const request = (member.request ??= createRequest());
    request.asked ||= asked;
    return request.done;
  }

  /** Puts some members' requests ahead of all others, and starts as many as may run. */
  start(first: readonly WorldMember[]): void {
    for (const member of first.toReversed()) this.#waiting.push(member);
    if (this.#waiting.length > this.#mostWaiting) {
      this.#waiting = [...new Set(this.#waiting.toReversed())].toReversed();
      this.#mostWaiting = 2 * this.#waiting.length;
    }
    this.#startWaiting();
  }

  /** Stops a member's load, and takes its map out of the world. */
  drop(member: WorldMember): void {
    const { map, request, entry } = member;
    if (request) {
      member.request = undefined;
      request.stop.abort();
      request.reject(request.stop.signal.reason);
    }
    member.dropSpare();
    if (!map) return;
    member.leave();
    this.#onChange();
    this.#events.emit("unload", { entry, map });
  }

  /** Throws once the world has been destroyed. */
  check(): void {
    if (this.#destroyed) throw badArgument(DESTROYED);
  }

  /** Refuses all loads from now on. */
  destroy(): void {
    this.#destroyed = true;
  }

  #startWaiting(): void {
    while (this.#loading < MOST_LOADS && this.#waiting.length > 0) {
      const member = this.#waiting.pop()!;
      if (member.request?.started === false) void this.#run(member, member.request);
    }
  }

  async #run(member: WorldMember, request: Request): Promise<void> {
    request.started = true;
    this.#loading++;
    try {
      const map = await member.read(request.stop.signal);
      if (member.request !== request) return this.#stock.dismiss(map);
      member.request = undefined;
      this.#join(member, map);
      request.resolve(map);
    } catch (error) {
      if (member.request !== request) return;
      member.request = undefined;
      request.reject(error);
      this.#fail(member, error, request.asked);
    } finally {
      this.#loading--;
      this.#startWaiting();
    }
  }

  /** Counts a failure, and reports it unless a caller has `heard` of it, or it only repeats. */
  #fail(member: WorldMember, thrown: unknown, heard: boolean): void {
    const { entry, failures } = member;
    const error =
      thrown instanceof TilewrightError
        ? thrown
        : new TilewrightError("unreadable", messageOf(thrown), { file: entry.location }, { cause: thrown });
    const codes = failures?.codes ?? [];
    const isNew = !codes.includes(error.code);
    member.failures = { ...oneMore(failures, error.code), codes: isNew ? [...codes, error.code] : codes };
    if (!isNew || heard) return;
    if (this.#events.has("error")) this.#events.emit("error", { entry, error });
    else this.#warn(error);
  }

  #join(member: WorldMember, map: TileMap): void {
    member.failures = undefined;
    member.join(map);
    this.#onChange();
    this.#events.emit("load", { entry: member.entry, map, edited: member.edited });
  }
}
