import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Tileset } from "tilewright";
import { closeDialog, Dialog } from "../controls/dialog.tsx";
import { Check, NumberInput, Row, TextInput } from "../controls/fields.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { bind, ClassRow } from "../panels/binding.tsx";
import { PropertyList } from "../panels/property-list.tsx";
import { moveIntoMap, moveToFile } from "../project/move-tileset.ts";
import { shorten } from "../state/app.ts";
import { ask } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { removeTileset, usesOf } from "../state/tilesets.ts";
import { addFrames, AnimationEditor } from "./animation-editor.tsx";
import { Palette } from "./palette.tsx";
import { ShapeEditor } from "./shape-editor.tsx";
import { TerrainEditor } from "./terrain-editor.tsx";
import { paintMarks, TerrainMarks } from "./terrain-marks.tsx";
import { TraitSwitches } from "./trait-switches.tsx";

const TABS = ["Tile", "Shapes", "Animation", "Terrain", "Tileset"] as const;

/** Edits the tileset that the palette shows. Each change is made at once, and can be undone. */
export function TilesetDialog({
  session,
  first,
}: {
  session: Session;
  first: (typeof TABS)[number];
}): JSX.Element {
  const [tab, setTab] = useState(first);
  const [adding, setAdding] = useState(false);
  const { brush } = session;
  const tileset = brush.tileset.value;
  session.watch();
  if (!tileset) return <Dialog title="Tileset">The map has no tileset.</Dialog>;

  const ids = brush.tiles.value.filter((id) => tileset.has(id));
  const tile = ids.length > 0 ? tileset.tile(ids[0]!) : undefined;
  const terrain =
    tab === "Terrain" && brush.terrain.value?.tileset === tileset ? brush.terrain.value : undefined;
  const isAdding = tab === "Animation" && adding && tile;
  return (
    <Dialog title={`Tileset: ${tileset.name}`} class="live tileset-dialog">
      <Palette
        key={tileset}
        session={session}
        tileset={tileset}
        overlay={
          terrain &&
          ((grid) => (
            <TerrainMarks
              grid={grid}
              set={tileset.wangSets[terrain.set]!}
              isometric={session.map.projection?.lift === 1}
            />
          ))
        }
        onPress={
          terrain
            ? (at, grid, erasing) => paintMarks(session, terrain, grid, at, erasing)
            : isAdding
              ? (at, grid) => addFrames(session, tile, [grid.idAt(at)])
              : undefined
        }
      />
      <div class="side">
        <Tabs label="What to edit" names={TABS} value={tab} onChange={setTab} />
        <div class="fields" role="tabpanel" aria-label={tab}>
          {tab === "Tileset" ? (
            <TilesetFields session={session} tileset={tileset} />
          ) : tab === "Terrain" ? (
            <TerrainEditor session={session} tileset={tileset} />
          ) : !tile ? (
            <p class="empty">Pick a tile on the left.</p>
          ) : tab === "Shapes" ? (
            <ShapeEditor key={tile} session={session} tile={tile} />
          ) : tab === "Animation" ? (
            <AnimationEditor key={tile} session={session} tile={tile} adding={adding} onAdding={setAdding} />
          ) : (
            <div key={tile}>
              <TraitSwitches session={session} tileset={tileset} />
              <ClassRow session={session} thing={tile} use="tile" />
              <Row caption="Probability">
                <NumberInput min={0} {...bind(session, tile, "probability", "Probability")} />
              </Row>
              <PropertyList session={session} owners={ids.map((id) => tileset.tile(id))} />
            </div>
          )}
        </div>
      </div>
    </Dialog>
  );
}

function TilesetFields({ session, tileset }: { session: Session; tileset: Tileset }): JSX.Element {
  const map = session.watch();
  const { image, location, tileWidth, tileHeight, tileCount, transformations } = tileset;
  const allow = (key: "flipHorizontal" | "flipVertical" | "rotate", label: string): JSX.Element => {
    const none = { flipHorizontal: false, flipVertical: false, rotate: false, preferUntransformed: true };
    const set = (on: boolean): unknown =>
      session.edit(
        "Change tileset",
        () => (tileset.transformations = { ...none, ...transformations, [key]: on }),
      );
    return <Check label={label} value={transformations?.[key] ?? false} onChange={set} />;
  };
  const remove = async (): Promise<void> => {
    const uses = usesOf(map, tileset);
    if (
      uses > 0 &&
      (await ask("Remove the tileset?", `The map uses it in ${uses} places, which will be emptied.`, [
        "Cancel",
        "Remove",
      ])) !== "Remove"
    )
      return;
    closeDialog();
    session.edit("Remove tileset", () => removeTileset(map, tileset));
  };
  return (
    <>
      <Row caption="Name">
        <TextInput {...bind(session, tileset, "name", "Tileset name")} />
      </Row>
      <Row caption="Image">{image ? shorten(image.location ?? "Embedded") : "A collection"}</Row>
      <Row caption="Tiles">
        {tileCount} of {tileWidth} × {tileHeight} px
      </Row>
      <Row caption="Kept in">
        <span class="name">{location ? shorten(location) : "The map"}</span>
        <button
          type="button"
          onClick={() => (location ? moveIntoMap(session, tileset) : void moveToFile(session, tileset))}
        >
          {location ? "Move into the map" : "Move to a .tsx"}
        </button>
      </Row>
      <Row caption="Offset">
        <NumberInput whole {...bind(session, tileset, "offsetX", "Offset x")} />
        <NumberInput whole {...bind(session, tileset, "offsetY", "Offset y")} />
      </Row>
      <Row caption="Terrain may">
        {allow("flipHorizontal", "Mirror")}
        {allow("flipVertical", "Upend")}
        {allow("rotate", "Turn")}
      </Row>
      <ClassRow session={session} thing={tileset} use="tileset" />
      <PropertyList session={session} owners={[tileset]} />
      <button type="button" class="danger" onClick={() => void remove()}>
        Remove from the map
      </button>
    </>
  );
}
