import { signal } from "@preact/signals";
import { type Region, type TileLayer, type TileMap, TilewrightError } from "tilewright";
import { pullLink, resizeMap } from "tilewright/edit";
import { messageOf, tell, withdraw } from "../state/messages.ts";
import { blankLayer } from "../state/scratch.ts";
import { linkedLayers, pullLinks } from "./links.ts";
import type { MapDocument } from "./map-document.ts";

/** A resize that other maps made too: the `state` of each history before and after it. */
type Tie = ReadonlyMap<MapDocument, readonly [before: number, after: number]>;

/**
 * Keeps the maps that link to a map's layers in step when it renames those, or is resized.
 *
 * A map is not resized if the user unticks that, or if it also links elsewhere. Undo takes the resizes back together.
 * Maps that follow, or that get a copy of a deleted source, are saved with the source.
 */
export class Followers {
  /** The maps that have been changed for its sake, and so are saved with it. */
  readonly changed = signal<readonly MapDocument[]>([]);
  /** Settles once they have caught up with every step so far. */
  caughtUp = Promise.resolve();
  readonly #source: MapDocument;
  readonly #openLinkers: () => Promise<MapDocument[]>;
  readonly #ties: Tie[] = [];
  #names: ReadonlyMap<TileLayer, string>;
  #state = 0;

  constructor(source: MapDocument, openLinkers: () => Promise<MapDocument[]>) {
    this.#openLinkers = openLinkers;
    this.#source = source;
    this.#names = namesIn(source.map);
  }

  /** Takes the source's layers as they are for what links lead to, as when they came so from disk. */
  reset(): void {
    this.#names = namesIn(this.#source.map);
  }

  /** Looks at what the latest step, undo or redo means for them. */
  keepUp(): void {
    const [before, after] = [this.#names, namesIn(this.#source.map)];
    const [from, to] = [this.#state, this.#source.history.state];
    [this.#names, this.#state] = [after, to];
    for (const tie of this.#ties) this.#turn(tie, from, to);
    // One more layer matters only to a link that names none, and counted on there being one.
    if (before.size !== after.size || [...before].some(([layer, name]) => after.get(layer) !== name))
      this.caughtUp = this.caughtUp
        .then(() => this.#relink(before, after))
        .catch((error: unknown) =>
          tell(`The maps that link to this one can't be found. ${messageOf(error)}`, "error"),
        );
  }

  /** Resizes the source, and some others by as much on each side, each as a step of its own. Gives whether it could. */
  resize(region: Region, others: readonly MapDocument[]): boolean {
    const all = [this.#source, ...others];
    const [wider, taller] = [region.width - this.#source.map.width, region.height - this.#source.map.height];
    const before = all.map(({ history }) => history.state);
    const steps = all.map(({ history }) => history.begin("Resize map"));
    try {
      for (const { map } of all) {
        const [width, height] = [Math.max(1, map.width + wider), Math.max(1, map.height + taller)];
        // Their sources move too.
        const links = linkedLayers(map).map((layer) => [layer, layer.link] as const);
        for (const [layer] of links) layer.link = undefined;
        resizeMap(map, { ...region, width, height });
        for (const [layer, link] of links) layer.link = link;
      }
      for (const step of steps) step.commit();
    } catch (error) {
      for (const step of steps) step.cancel();
      if (!(error instanceof TilewrightError)) throw error;
      tell(messageOf(error), "warning");
      return false;
    }
    this.#ties.push(new Map(all.map((each, index) => [each, [before[index]!, each.history.state]])));
    this.#add(others);
    return true;
  }

  /** Has the others undo or redo a resize when the source does. */
  #turn(tie: Tie, from: number, to: number): void {
    const [before, after] = tie.get(this.#source)!;
    const isUndo = from === after && to === before;
    if (before === after || (!isUndo && !(from === before && to === after))) return;
    for (const [other, states] of tie) {
      const [start, end] = isUndo ? states.toReversed() : states;
      if (other.history.state === end) continue;
      if (other.history.state === start && (isUndo ? other.history.undo() : other.history.redo()))
        this.#add([other]);
      else tell(`${other.title} has been edited since it was resized, so its size stays.`, "warning");
    }
  }

  async #relink(
    before: ReadonlyMap<TileLayer, string>,
    after: ReadonlyMap<TileLayer, string>,
  ): Promise<void> {
    for (const linker of await this.#openLinkers()) {
      for (const layer of linkedLayers(linker.map)) {
        if (layer.link!.location !== this.#source.ref.location) continue;
        const cause = `link ${linker.ref.location} ${layer.id}`;
        if (sourceAmong(after, layer)) withdraw(cause);
        const source = sourceAmong(before, layer);
        if (!source || source === sourceAmong(after, layer)) continue;
        const name = after.get(source) ?? before.get(source)!;
        const link = { ...layer.link!, layer: name };
        const found = sourceAmong(after, { name: layer.name, link });
        if (found && found !== source) {
          tell(
            `${linker.title} links to “${name}”, which is now another layer. Undo mends that.`,
            "error",
            cause,
          );
          continue;
        }
        linker.receive(() => {
          layer.link = link;
          // Its file's copy is all that is left then, and may be old.
          if (!found) pullLink(layer, holderOf(source, name, this.#source.map));
        });
        linker.markEdited();
        pullLinks(linker);
        this.#add([linker]);
        if (found) tell(`${linker.title} links to “${name}”, and will be saved with ${this.#source.title}.`);
        else
          tell(
            `${linker.title} links to “${name}”, which has gone. It keeps a copy of the tiles.`,
            "error",
            cause,
          );
      }
    }
  }

  #add(others: readonly MapDocument[]): void {
    this.changed.value = [...new Set([...this.changed.peek(), ...others])];
  }
}

function namesIn(map: TileMap): Map<TileLayer, string> {
  return new Map(map.allLayers().flatMap((layer) => (layer.type === "tile" ? [[layer, layer.name]] : [])));
}

/** Which of some layers, by the names that they had, a link leads to. */
function sourceAmong(
  names: ReadonlyMap<TileLayer, string>,
  { link, name }: Pick<TileLayer, "link" | "name">,
): TileLayer | undefined {
  const isOnly = link!.layer === undefined && names.size === 1;
  return [...names].find(([, each]) => isOnly || each === (link!.layer ?? name))?.[0];
}

/** A map that has only a copy of a layer which another has lost. */
function holderOf(lost: TileLayer, name: string, map: TileMap): TileMap {
  const copy = Object.assign(blankLayer(map), { name, marks: lost.marks });
  for (const { tileset, firstgid } of map.tilesets) copy.map!.addTileset(tileset, firstgid);
  lost.forEach((gid, col, row) => copy.write({ col, row, width: 1, height: 1 }, [gid]));
  return copy.map!;
}
