import type { ErrorCode } from "../core/errors.ts";
import type { ImageFailure, MapImage } from "../core/image.ts";

/** Asks for some images again. It gives them in the same order, with undefined for one that was refused. */
export type ImageFetcher = (
  failures: readonly ImageFailure[],
  signal: AbortSignal,
) => Promise<(MapImage | undefined)[]>;

/** How often asking for a file has failed. */
export interface Failures {
  count: number;
  /** Whether the file was out of reach the last time, as opposed to absent or damaged. */
  passing: boolean;
  /** When the last one ended, in milliseconds. */
  time: number;
}

/** What has come of asking for one image. */
interface Attempts extends Failures {
  /** How many maps that need it have loaded since. */
  loads: number;
  busy: boolean;
  image?: MapImage;
}

const FIRST_WAIT_MILLISECONDS = 1000;
const LONGEST_PASSING_WAIT_MILLISECONDS = 30_000;

/** Counts a failure that has just happened. */
export function oneMore(earlier: Failures | undefined, code: ErrorCode): Failures {
  return { count: (earlier?.count ?? 0) + 1, passing: code === "unreadable", time: performance.now() };
}

/** Whether a file has waited long enough to be asked for again. */
export function isDue({ count, passing, time }: Failures): boolean {
  const wait = FIRST_WAIT_MILLISECONDS * 2 ** (count - 1);
  return performance.now() - time >= (passing ? Math.min(wait, LONGEST_PASSING_WAIT_MILLISECONDS) : wait);
}

/**
 * Decides when a world asks again for the images that failed. One that was out of reach is asked for with every map that
 * needs it, and after waits that double up to half a minute. For one that is absent or damaged, the number of maps and
 * the wait both double without end.
 */
export class Repairs {
  readonly #fetch: ImageFetcher;
  readonly #onImage: () => void;
  readonly #attempts = new WeakMap<ImageFailure, Attempts>();
  readonly #stop = new AbortController();
  #waiting = new Set<ImageFailure>();

  /** `onImage` hears that `replacementFor` has something new. */
  constructor(fetch: ImageFetcher, onImage: () => void) {
    this.#fetch = fetch;
    this.#onImage = onImage;
  }

  /** What has since arrived in place of an image that failed. */
  readonly replacementFor = ({ failure }: MapImage): MapImage | undefined => {
    const image = failure && this.#attempts.get(failure)?.image;
    return image && (this.replacementFor(image) ?? image);
  };

  /** Hears of the images of a map that has been read, and asks for those whose turn it is. */
  async afterLoad(images: readonly MapImage[], signal: AbortSignal = this.#stop.signal): Promise<void> {
    const due = failuresOf(images).filter((failure) => {
      const attempts = this.#attempts.get(failure);
      this.#await(failure);
      return attempts && (attempts.passing || ++attempts.loads >= 2 ** (attempts.count - 1));
    });
    await this.#ask(due, signal);
  }

  /** Asks for the images that have waited long enough. */
  poll(): void {
    if (this.#waiting.size === 0) return;
    const due = [...this.#waiting].filter((failure) => isDue(this.#attempts.get(failure)!));
    // A tileset may refuse its image, as too large for any gid. The next load that needs it says so.
    this.#ask(due, this.#stop.signal).catch(() => undefined);
  }

  /** Waits from now on only for these images. */
  keepTo(images: readonly MapImage[]): void {
    this.#waiting = new Set();
    for (const failure of failuresOf(images)) this.#await(failure);
  }

  destroy(): void {
    this.#waiting.clear();
    this.#stop.abort();
  }

  #await(failure: ImageFailure): void {
    if (!this.#attempts.has(failure))
      this.#attempts.set(failure, { ...oneMore(undefined, failure.code), loads: 0, busy: false });
    if (!this.#attempts.get(failure)!.image) this.#waiting.add(failure);
  }

  async #ask(due: readonly ImageFailure[], signal: AbortSignal): Promise<void> {
    const failures = due.filter(
      (failure) => this.#waiting.has(failure) && !this.#attempts.get(failure)!.busy,
    );
    if (failures.length === 0) return;
    for (const failure of failures) this.#attempts.get(failure)!.busy = true;
    const images = await this.#fetch(failures, signal).catch(() => []);
    let arrived = false;
    failures.forEach((failure, index) => {
      const attempts = this.#attempts.get(failure)!;
      const image = images[index];
      attempts.busy = false;
      if (signal.aborted) return;
      Object.assign(attempts, oneMore(attempts, (image?.failure ?? failure).code), { loads: 0 });
      if (!image || (image.failure && !image.pixels)) return;
      if (image.failure) {
        // A map's picture may still lack a part, and then the count goes on.
        this.#attempts.set(image.failure, { ...attempts });
        this.#waiting.add(image.failure);
      }
      attempts.image = image;
      this.#waiting.delete(failure);
      arrived = true;
    });
    if (arrived) this.#onImage();
  }
}

/** An embedded image can only fail again. */
function failuresOf(images: readonly MapImage[]): ImageFailure[] {
  return [...new Set(images.flatMap(({ failure }) => (failure?.reference.source ? [failure] : [])))];
}
