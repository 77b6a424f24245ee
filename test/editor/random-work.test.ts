import * as fc from "fast-check";
import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { dayAndNight, drafted, editOnDisk, eventually, openEditor, openTab } from "../support/editor.ts";
import { runs } from "../support/length.ts";

const byName = (a, b) => a.localeCompare(b);
const MAPS = ["day.tmx", "night.tmx"];
const ACTIONS =
  "link link own own trait undo switch switch save disk-link disk-own disk-trait close close-later".split(
    " ",
  );
const PLANS = fc.sample(fc.array(fc.constantFrom(...ACTIONS), { minLength: 30, maxLength: 30 }), runs(5));

/** The edits that a file holds, as "file layer cell" or "t.tsx tile property". A link's copy counts for nothing. */
function editsIn(name, map) {
  if (name === "t.tsx")
    return [...map.tilesets[0].tileset.tiles].flatMap(([id, { properties }]) =>
      Array.from(properties.own(), ([property]) => `t.tsx ${id} ${property}`),
    );
  return map.layers
    .filter(({ link }) => !link)
    .flatMap((layer) =>
      [...layer.read()].flatMap((gid, cell) => (gid ? [`${name} ${layer.name} ${cell}`] : [])),
    );
}

async function editsOnDisk(at) {
  const [day, night] = await Promise.all(MAPS.map((name) => loadMap(at(name))));
  return [...editsIn("day.tmx", day), ...editsIn("night.tmx", night), ...editsIn("t.tsx", day)];
}

/** Works on two maps as a user would, and keeps count of what must never be lost. */
class Workday {
  shown = "night.tmx";
  /** Edits that have been in a file, and those that so far are only in the browser. */
  saved = new Set();
  unsaved = new Set();
  /** Those in drafts that have been left for later. */
  postponed = new Set();
  /** For each map: the edits that it can undo, which are those that were never saved. */
  steps = new Map();
  #cells = 0;
  #tiles = 0;

  constructor(opened) {
    Object.assign(this, opened);
  }

  link = () => this.#paint("day.tmx", "Ground");
  own = () => this.#paint(this.shown, "Own");
  "disk-link" = () => this.#paintOnDisk("day.tmx", "Ground");
  "disk-own" = () => this.#paintOnDisk(MAPS[this.#cells % 2], "Own");
  close = () => this.#reopen("Restore");
  "close-later" = () => this.#reopen("Not now");

  async trait() {
    const id = this.#tiles++;
    await this.editor.pick(4, [id % 4, id >> 2]);
    await this.editor.click("Solid");
    this.#did(`t.tsx ${id} solid`);
  }

  /** It is on the tile that was edited last, whose other properties must stay. */
  async "disk-trait"() {
    const [id, property] = [Math.max(0, this.#tiles - 1), `note${this.#cells++}`];
    await editOnDisk(this.at("day.tmx"), (map) =>
      map.tilesets[0].tileset.tile(id).properties.set(property, 1),
    );
    this.saved.add(`t.tsx ${id} ${property}`);
  }

  async undo() {
    const edit = this.steps.get(this.shown)?.pop();
    if (!this.unsaved.delete(edit)) return void this.steps.delete(this.shown);
    await this.editor.press("Control+z");
  }

  async switch() {
    this.shown = MAPS.find((name) => name !== this.shown);
    await this.page.getByRole("region", { name: "Maps" }).getByRole("button", { name: this.shown }).click();
    await this.#answer("Not now");
  }

  async save() {
    await this.editor.save();
    for (const edit of this.unsaved)
      if (this.#isWithShown(edit) && this.unsaved.delete(edit)) this.saved.add(edit);
    await eventually(async () => new Set(await editsOnDisk(this.at))).toEqual(this.saved);
  }

  /** Night's drafts come with those of all that it uses. */
  async finish() {
    if (this.shown !== "night.tmx") await this.switch();
    await this.close();
    await this.save();
  }

  get page() {
    return this.editor.page;
  }

  async #paint(file, layer) {
    const cell = this.#cells++;
    await this.editor.layer(layer).click();
    await this.editor.drag([cell % 8, 5 - (cell >> 3)]);
    this.#did(`${file} ${layer} ${(cell % 8) + 8 * (5 - (cell >> 3))}`);
  }

  async #paintOnDisk(file, layer) {
    const cell = this.#cells++;
    await editOnDisk(this.at(file), (map) => map.tileLayer(layer).set(cell % 8, 5 - (cell >> 3), 2));
    this.saved.add(`${file} ${layer} ${(cell % 8) + 8 * (5 - (cell >> 3))}`);
  }

  #isWithShown(edit) {
    return this.shown === "night.tmx" || !edit.startsWith("night");
  }

  #did(edit) {
    this.unsaved.add(edit);
    this.steps.set(this.shown, [...(this.steps.get(this.shown) ?? []), edit]);
  }

  async #reopen(answer) {
    await eventually(async () => {
      const kept = (await drafted(this.page)).flatMap(([name, map]) => editsIn(name, map));
      return [...new Set(kept)].filter((edit) => !this.saved.has(edit)).toSorted(byName);
    }).toEqual([...this.unsaved, ...this.postponed].toSorted(byName));
    await this.page.close();
    this.editor = await openTab(this.context, `${this.url}#map=${this.shown}`);
    await this.#answer(answer);
    const all = [...this.unsaved, ...this.postponed];
    const isBack = (edit) => answer === "Restore" && this.#isWithShown(edit);
    [this.unsaved, this.postponed] = [
      new Set(all.filter(isBack)),
      new Set(all.filter((edit) => !isBack(edit))),
    ];
    this.steps.clear();
  }

  async #answer(answer) {
    const button = this.page.getByRole("dialog").getByRole("button", { name: answer, exact: true });
    await button.or(this.page.getByRole("heading", { name: this.shown })).waitFor();
    if (await button.isVisible()) await button.click();
    await this.page.getByRole("heading", { name: this.shown }).waitFor();
    await this.editor.ready();
  }
}

test.each(PLANS.map((plan) => [plan.join(" "), plan]))(
  "no saved or drafted edit is lost: %s",
  async (_name, plan) => {
    const { editor, context, url, at } = await openEditor(dayAndNight(), { place: "night.tmx" });
    await editor.ready();
    const day = new Workday({ editor, context, url, at });
    for (const action of plan) await day[action]();
    await day.finish();
    expect([...day.unsaved, ...day.postponed, ...(await drafted(day.page))]).toEqual([]);
    expect((await editsOnDisk(at)).length).toBeGreaterThan(5);
  },
);
