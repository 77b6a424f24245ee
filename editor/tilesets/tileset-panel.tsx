import { Eraser, Images, Pencil, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../controls/button.tsx";
import { Select } from "../controls/fields.tsx";
import { AddTilesetDialog } from "../dialogs/add-tileset.tsx";
import { CollectionDialog } from "../dialogs/collection.tsx";
import { dialog } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { terrain } from "../tools/paint.ts";
import { paintWithPalette, tool } from "../tools/toolbox.ts";
import { Palette } from "./palette.tsx";
import { TilePicture } from "./tile-picture.tsx";
import { TilesetDialog } from "./tileset-dialog.tsx";
import { TraitSwitches } from "./trait-switches.tsx";

/** The palette; or with the terrain brush in hand, the terrains. */
export function TilesetPanel({ session }: { session: Session }): JSX.Element {
  const { brush } = session;
  const tilesets = session.watch().tilesets.map(({ tileset }) => tileset);
  const tileset = brush.tileset.value;
  const isTerrain = tool.value === terrain;
  const add = (): void => void (dialog.value = <AddTilesetDialog session={session} />);
  const edit = (): void =>
    void (dialog.value = <TilesetDialog session={session} first={isTerrain ? "Terrain" : "Tile"} />);
  return (
    <section class="tilesets" aria-label="Tilesets">
      <header>
        <h2>{isTerrain ? "Terrains" : "Tiles"}</h2>
        {tileset && !isTerrain && (
          <Select
            label="Tileset"
            value={tilesets.indexOf(tileset)}
            onChange={(index) => brush.show(tilesets[index]!)}
            choices={tilesets.map(({ name }, index) => [index, name || "Unnamed"] as const)}
          />
        )}
        {tileset && !tileset.image && !isTerrain && (
          <IconButton
            icon={Images}
            label="Add pictures"
            onClick={() => (dialog.value = <CollectionDialog session={session} into={tileset} />)}
          />
        )}
        <IconButton icon={Pencil} label="Edit tileset" disabled={!tileset} onClick={edit} />
        <IconButton icon={Plus} label="Add a tileset" onClick={add} />
      </header>
      {!tileset ? (
        <div class="empty">
          <p>A tileset is a picture cut into tiles. Add one to paint with.</p>
          <button type="button" class="primary" onClick={add}>
            Choose a picture…
          </button>
        </div>
      ) : isTerrain ? (
        <TerrainList session={session} onEdit={edit} />
      ) : (
        <>
          <Palette key={tileset} session={session} tileset={tileset} onPick={paintWithPalette} />
          <TraitSwitches session={session} tileset={tileset} />
        </>
      )}
    </section>
  );
}

function TerrainList({ session, onEdit }: { session: Session; onEdit: () => void }): JSX.Element {
  const map = session.watch();
  const chosen = session.brush.terrain;
  const sets = map.tilesets.flatMap(({ tileset }) =>
    tileset.wangSets.map((wangSet, set) => ({ tileset, wangSet, set })),
  );
  if (sets.length === 0) {
    return (
      <div class="empty">
        <p>
          Mark which corners or edges of your tiles are grass, sand and so on, and this brush picks the tiles
          that fit.
        </p>
        <button type="button" class="primary" onClick={onEdit}>
          Mark terrains…
        </button>
      </div>
    );
  }
  return (
    <div class="terrains">
      {sets.map(({ tileset, wangSet, set }) => (
        <div role="group" aria-label={wangSet.name}>
          <h3>{wangSet.name}</h3>
          {[...wangSet.colors, undefined].map((each, index) => {
            const color = each ? index + 1 : 0;
            const share = (marks: readonly number[]): number => marks.filter((mark) => mark === color).length;
            const id =
              each && each.tile >= 0
                ? each.tile
                : ([...wangSet.tiles].toSorted(([, a], [, b]) => share(b) - share(a))[0]?.[0] ?? -1);
            const isChosen =
              chosen.value?.tileset === tileset && chosen.value.set === set && chosen.value.color === color;
            return (
              <button
                type="button"
                aria-pressed={isChosen}
                style={{ "--mark": each?.color ?? "transparent" }}
                onClick={() => (chosen.value = { tileset, set, color })}
              >
                {each ? (
                  <TilePicture map={map} tileset={tileset} id={id} width={32} />
                ) : (
                  <Eraser size={32} stroke-width={1} aria-hidden="true" />
                )}
                <span class="name">{each ? each.name || `Terrain ${color}` : "Erase"}</span>
              </button>
            );
          })}
        </div>
      ))}
    </div>
  );
}
