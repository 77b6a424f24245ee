import type { World, WorldEntry } from "tilewright";
import { element } from "./dom.ts";

/** So many warnings go with the reason why a map did not open. */
const MOST_IN_ACCOUNT = 20;

/** What is wrong with one version of a map or a world. It grows as the world's maps are met. */
export class Warnings {
  /** One item for each warning. */
  readonly list = element("ul");
  /** A folder to leave out of paths: the panel is narrow, and the user knows where the map is. */
  folder = "";
  readonly #items = new Map<string, HTMLElement>();
  readonly #broken = new Map<WorldEntry, HTMLElement>();

  /** The maps of the world that could not be read. */
  get broken(): Iterable<WorldEntry> {
    return this.#broken.keys();
  }

  /** Lists a message, unless it has been. */
  add(message: string): void {
    if (!this.#items.has(message)) this.#items.set(message, this.#append(message));
  }

  /** Names each map of a world that fails, until it loads. */
  watch(world: World): void {
    world.on("error", ({ entry, error: { message } }) => {
      // The command may have said the same, without the map's name.
      this.#items.get(message)?.remove();
      this.#broken.get(entry)?.remove();
      this.#broken.set(entry, this.#append(message, element("b", `${entry.name} is not shown. `)));
    });
    world.on("load", ({ entry }) => {
      this.#broken.get(entry)?.remove();
      this.#broken.delete(entry);
    });
  }

  /** Why a load failed, and on further lines what else it met. */
  account(error: unknown): string {
    const messages = new Set([error instanceof Error ? error.message : String(error), ...this.#items.keys()]);
    const lines = Array.from(messages, (message) => this.#shorten(message));
    const rest = lines.splice(MOST_IN_ACCOUNT).length;
    return (rest > 0 ? [...lines, `And ${rest} more.`] : lines).join("\n");
  }

  #append(message: string, ...before: Node[]): HTMLElement {
    return this.list.appendChild(element("li", ...before, this.#shorten(message)));
  }

  #shorten(message: string): string {
    return this.folder === "/" ? message : message.replaceAll(this.folder, "");
  }
}
