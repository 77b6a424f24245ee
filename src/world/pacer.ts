/** Jobs may start until those of a frame have taken this long. */
const BUDGET_MILLISECONDS = 1;
/** If no frame comes within this time, the caller is waiting for the jobs and not drawing. */
const FRAME_MILLISECONDS = 20;

/** Spreads jobs over frames: at least one in each, and more while they are quick. */
export class Pacer {
  readonly #waiting: (() => void)[] = [];
  #spent = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #wait = FRAME_MILLISECONDS;

  /** Runs a job in its turn, unless the signal aborts. Nobody waits on for a job that takes no notice of that. */
  run<T>(job: () => T | Promise<T>, signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      this.#waiting.push(() => {
        try {
          signal.throwIfAborted();
          Promise.resolve(job()).then(resolve, reject);
        } catch (error) {
          reject(error);
        }
      });
      queueMicrotask(this.#work);
    });
  }

  /** Hears that a frame has begun. */
  nextFrame(): void {
    this.#renew(FRAME_MILLISECONDS);
  }

  #renew(wait: number): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#wait = wait;
    this.#spent = 0;
    if (this.#waiting.length > 0) queueMicrotask(this.#work);
  }

  readonly #work = (): void => {
    while (this.#waiting.length > 0 && this.#spent < BUDGET_MILLISECONDS) {
      const start = performance.now();
      this.#waiting.shift()!();
      this.#spent += performance.now() - start;
    }
    if (this.#waiting.length > 0) this.#timer ??= setTimeout(() => this.#renew(0), this.#wait);
  };
}
