import type { Layer, TileLayer, TileMap } from "tilewright";
import { element } from "./dom.ts";
import { isIntGrid } from "./int-grid.ts";

const KINDS = { tile: "tiles", object: "objects", image: "image", group: "group" };

/** The list of layers, each with a switch. What the user has switched stays so when the map reloads. */
export class LayerPanel {
  /** The layers of marks that are switched on. Renderers never draw these, so the overlay does. */
  readonly marks = new Set<TileLayer>();
  readonly #list: HTMLElement;
  readonly #onSwitch: () => void;
  readonly #choices = new Map<string, boolean>();

  constructor(list: HTMLElement, onSwitch: () => void) {
    this.#list = list;
    this.#onSwitch = onSwitch;
  }

  /** Drops what the user has switched, before another map is shown. */
  forget(): void {
    this.#choices.clear();
    this.#list.parentElement!.scrollTop = 0;
  }

  show(map: TileMap): void {
    this.marks.clear();
    this.#list.replaceChildren(...this.#rows([map.layers], ({ id, name }) => `${id} ${name}`));
  }

  /** Shows one switch for all the layers of a name in the maps of a world. */
  showAll(maps: readonly TileMap[]): void {
    this.marks.clear();
    this.#list.replaceChildren(
      ...this.#rows(
        maps.map(({ layers }) => layers),
        ({ name }) => name,
      ),
    );
  }

  #rows(lists: (readonly Layer[])[], keyOf: (layer: Layer) => string): HTMLElement[] {
    return groupsOf(lists, keyOf)
      .toReversed()
      .map(({ key, layers }) => {
        const first = layers[0]!;
        const input = element("input");
        const apply = (on: boolean): void => {
          for (const layer of layers) {
            if (!isMarks(layer)) layer.visible = on;
            else if (on) this.marks.add(layer);
            else this.marks.delete(layer);
          }
        };
        const chosen = this.#choices.get(key);
        input.type = "checkbox";
        input.checked = chosen ?? layers.some((layer) => layer.visible && !isMarks(layer));
        input.addEventListener("change", () => {
          this.#choices.set(key, input.checked);
          apply(input.checked);
          this.#onSwitch();
        });
        if (chosen !== undefined) apply(chosen);

        const label = element(
          "label",
          input,
          element("span", first.name || "(unnamed)"),
          element(
            "small",
            (isMarks(first) ? "marks" : isIntGrid(first) ? "values" : KINDS[first.type]) +
              (first.elevation ? `, z ${first.elevation}` : ""),
          ),
        );
        label.title = first.name;
        const inner = layers.flatMap((layer) => (layer.type === "group" ? [layer.layers] : []));
        return inner.length > 0
          ? element("li", label, element("ul", ...this.#rows(inner, keyOf)))
          : element("li", label);
      });
  }
}

function isMarks(layer: Layer): layer is TileLayer & { marks: true } {
  return layer.type === "tile" && layer.marks;
}

/** The layers of several lists by key, back to front. A new key goes just after the one before it in its own list. */
function groupsOf(
  lists: (readonly Layer[])[],
  keyOf: (layer: Layer) => string,
): { key: string; layers: Layer[] }[] {
  const groups: { key: string; layers: Layer[] }[] = [];
  for (const list of lists) {
    let next = 0;
    for (const layer of list) {
      const key = keyOf(layer);
      let at = groups.findIndex((group) => group.key === key);
      if (at < 0) groups.splice((at = next), 0, { key, layers: [] });
      groups[at]!.layers.push(layer);
      next = at + 1;
    }
  }
  return groups;
}
