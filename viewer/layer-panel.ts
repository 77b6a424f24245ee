import type { Layer, TileLayer, TileMap } from "tilewright";
import { element } from "./dom.ts";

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

  show(map: TileMap): void {
    this.marks.clear();
    this.#list.replaceChildren(...this.#rows(map.layers));
  }

  #rows(layers: readonly Layer[]): HTMLElement[] {
    return layers.toReversed().map((layer) => {
      const key = `${layer.id} ${layer.name}`;
      const marks = layer.type === "tile" && layer.marks ? layer : undefined;
      const input = element("input");
      const apply = (): void => {
        if (!marks) layer.visible = input.checked;
        else if (input.checked) this.marks.add(marks);
        else this.marks.delete(marks);
      };
      input.type = "checkbox";
      input.checked = this.#choices.get(key) ?? (layer.visible && !marks);
      input.addEventListener("change", () => {
        this.#choices.set(key, input.checked);
        apply();
        this.#onSwitch();
      });
      apply();

      const label = element(
        "label",
        input,
        element("span", layer.name || "(unnamed)"),
        element(
          "small",
          (marks ? "marks" : KINDS[layer.type]) + (layer.elevation ? `, z ${layer.elevation}` : ""),
        ),
      );
      label.title = layer.name;
      return layer.type === "group"
        ? element("li", label, element("ul", ...this.#rows(layer.layers)))
        : element("li", label);
    });
  }
}
