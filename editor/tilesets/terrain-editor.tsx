import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { Properties, type Tileset, type WangColor, type WangSet } from "tilewright";
import { IconButton } from "../controls/button.tsx";
import { ColorInput, Row, Select, TextInput } from "../controls/fields.tsx";
import type { Session } from "../state/session.ts";
import { changeSet, setMark, SPOTS, usesSpot } from "./terrain-marks.tsx";
import { TilePicture } from "./tile-picture.tsx";

const COLORS = ["#ff3b6b", "#00d5ff", "#ffd600", "#b36bff", "#ff8a00", "#3dff8f"];

function newColor(count: number): WangColor {
  return {
    name: `Terrain ${count + 1}`,
    className: "",
    color: COLORS[count % COLORS.length],
    tile: -1,
    probability: 1,
    properties: new Properties(),
  };
}

/** Edits a tileset's Wang sets and their terrains. The marks themselves are painted on the palette. */
export function TerrainEditor({ session, tileset }: { session: Session; tileset: Tileset }): JSX.Element {
  const map = session.watch();
  const { terrain, tiles } = session.brush;
  const { wangSets } = tileset;
  const choice = terrain.value?.tileset === tileset ? terrain.value : undefined;
  const choose = (set: number, color: number): void =>
    void (terrain.value = { tileset, set, color: Math.min(color, tileset.wangSets[set]!.colors.length) });
  const addSet = (): void => {
    const added: WangSet = {
      name: `Set ${wangSets.length + 1}`,
      className: "",
      type: "corner",
      tile: -1,
      colors: [newColor(0)],
      tiles: new Map(),
      properties: new Properties(),
    };
    session.edit("Add terrain set", () => (tileset.wangSets = [...wangSets, added]));
    choose(wangSets.length, 1);
  };
  const set = choice && wangSets[choice.set];
  if (!set) {
    return (
      <div class="empty">
        <p>A terrain set says which terrain each tile shows at its corners or edges.</p>
        <button type="button" class="primary" onClick={wangSets.length > 0 ? () => choose(0, 1) : addSet}>
          {wangSets.length > 0 ? "Edit its terrains" : "Add a terrain set"}
        </button>
      </div>
    );
  }

  const change = (values: Partial<WangSet>): void =>
    session.edit("Change terrain", () => changeSet(tileset, choice.set, values));
  const removeColor = (color: number): void => {
    const renumbered = [...set.tiles].map(
      ([id, marks]) => [id, marks.map((mark) => (mark === color ? 0 : mark - Number(mark > color)))] as const,
    );
    change({
      colors: set.colors.toSpliced(color - 1, 1),
      tiles: new Map(renumbered.filter(([, marks]) => marks.some(Boolean))),
    });
  };
  const [id] = tiles.value;
  return (
    <div class="terrain-editor">
      <Row caption="Set">
        <Select
          label="Terrain set"
          value={choice.set}
          onChange={(index) => choose(index, 1)}
          choices={wangSets.map(({ name }, index) => [index, name] as const)}
        />
        <IconButton icon={Plus} label="Add a terrain set" onClick={addSet} />
        <IconButton
          icon={Trash2}
          label="Remove the terrain set"
          onClick={() =>
            session.edit("Remove terrain set", () => (tileset.wangSets = wangSets.toSpliced(choice.set, 1)))
          }
        />
      </Row>
      <Row caption="Name">
        <TextInput label="Name of the set" value={set.name} onChange={(name) => change({ name })} />
        <Select
          label="What is marked"
          value={set.type}
          onChange={(type) => change({ type })}
          choices={[
            ["corner", "Corners"],
            ["edge", "Edges"],
            ["mixed", "Both"],
          ]}
        />
      </Row>
      <ul>
        {set.colors.map((color, index) => {
          const name = `terrain ${index + 1}`;
          const edit = (values: Partial<WangColor>): void =>
            change({ colors: set.colors.with(index, { ...color, ...values }) });
          return (
            <li>
              <input
                type="radio"
                name="terrain"
                aria-label={`Mark with ${name}`}
                checked={choice.color === index + 1}
                onChange={() => choose(choice.set, index + 1)}
              />
              <ColorInput
                label={`Colour of ${name}`}
                required
                value={color.color}
                onChange={(value) => edit({ color: value })}
              />
              <TextInput
                label={`Name of ${name}`}
                value={color.name}
                onChange={(value) => edit({ name: value })}
              />
              <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => removeColor(index + 1)} />
            </li>
          );
        })}
      </ul>
      <button
        type="button"
        onClick={() => {
          change({ colors: [...set.colors, newColor(set.colors.length)] });
          choose(choice.set, set.colors.length + 1);
        }}
      >
        Add a terrain
      </button>
      <p class="note">
        Drag over the tiles on the left wherever they show the chosen terrain. Right-click clears. Or pick a
        tile with the arrow keys, and mark it here.
      </p>
      {id !== undefined && (
        <div class="spots" role="group" aria-label={`Marks of tile ${id}`}>
          <TilePicture map={map} tileset={tileset} id={id} width={96} />
          {SPOTS.map(({ name, x, y }, spot) => {
            const mark = set.tiles.get(id)?.[spot] ?? 0;
            const flip = (): void =>
              session.edit("Mark terrain", () =>
                setMark(choice, id, spot, mark === choice.color ? 0 : choice.color),
              );
            const style = {
              left: `${x * 72}px`,
              top: `${y * 72}px`,
              background: set.colors[mark - 1]?.color ?? "",
            };
            return (
              usesSpot(set, spot) && (
                <button
                  type="button"
                  aria-label={name}
                  title={name}
                  aria-pressed={mark === choice.color}
                  style={style}
                  onClick={flip}
                />
              )
            );
          })}
        </div>
      )}
    </div>
  );
}
