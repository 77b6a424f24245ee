import { statSync } from "node:fs";
import type { ViteDevServer } from "vite";

/** Vite's watcher drops a change that comes within 50 ms of the last, so this is a little longer. */
const DEAF_MILLISECONDS = 80;

/** Looks at each chosen file again shortly after it has changed, and reports the save that the watcher may have dropped. */
export function recheckChanges(watcher: ViteDevServer["watcher"], isChosen: (file: string) => boolean): void {
  const timers = new Map<string, NodeJS.Timeout>();
  const recheck = (file: string): void => {
    if (!isChosen(file)) return;
    const stamp = stampOf(file);
    clearTimeout(timers.get(file));
    const look = (): void => {
      timers.delete(file);
      if ((stampOf(file) ?? stamp) !== stamp) watcher.emit("change", file);
    };
    timers.set(file, setTimeout(look, DEAF_MILLISECONDS).unref());
  };
  watcher.on("add", recheck).on("change", recheck);
}

function stampOf(file: string): string | undefined {
  try {
    const { ino, size, mtimeNs } = statSync(file, { bigint: true });
    return `${ino} ${size} ${mtimeNs}`;
  } catch {
    // The watcher itself reports a file that is gone.
    return undefined;
  }
}
