import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Orientation, TileLayer, TileMap, Tileset } from "tilewright";
import { Dialog } from "../controls/dialog.tsx";
import { Check, NumberInput, Row, Select } from "../controls/fields.tsx";
import { listing, workspace } from "../state/app.ts";
import { MapFiles } from "../state/map-files.ts";
import { attempt } from "../state/messages.ts";
import { open } from "../state/open.ts";
import { writeMap } from "../state/write.ts";
import { stemOf } from "../workspace/workspace.ts";
import { type SheetLayout, CutFields, CutPreview } from "./cutting.tsx";
import { type FileName, FileNameField, locationOf } from "./file-name.tsx";
import { bringImage, type ChosenImage } from "../state/pictures.ts";
import { ImageChoice } from "./image-choice.tsx";
import { SizeInputs } from "./size-inputs.tsx";

const GRIDS = {
  Orthogonal: { orientation: "orthogonal" },
  Isometric: { orientation: "isometric" },
  "Isometric, staggered": { orientation: "staggered" },
  "Hexagons, pointed top": { orientation: "hexagonal", staggerAxis: "y" },
  "Hexagons, flat top": { orientation: "hexagonal", staggerAxis: "x" },
  Oblique: { orientation: "oblique" },
} as const satisfies Record<string, { orientation: Orientation; staggerAxis?: "x" | "y" }>;

export function NewMapDialog({ dropped }: { dropped?: File }): JSX.Element {
  const [name, setName] = useState<FileName>(() => ({ stem: freeStem(), format: "tmx" }));
  const [grid, setGrid] = useState<keyof typeof GRIDS>("Orthogonal");
  const [size, setSize] = useState({ width: 30, height: 20, infinite: false });
  const [cut, setCut] = useState<SheetLayout>({ tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0 });
  const [stated, setStated] = useState<number>();
  const [chosen, setChosen] = useState<ChosenImage>();
  const location = locationOf(name);

  // Every grid but the plain one has one more measure.
  const { orientation } = GRIDS[grid];
  const isDiamond = orientation === "isometric" || orientation === "staggered";
  const [caption, usual] = isDiamond
    ? ["Diamond height", cut.tileWidth / 2]
    : orientation === "hexagonal"
      ? ["Side length", (grid === "Hexagons, flat top" ? cut.tileWidth : cut.tileHeight) / 2]
      : ["Skew", cut.tileWidth / 2];
  const measure = stated ?? Math.ceil(usual);

  const create = async (): Promise<boolean> => {
    const files = new MapFiles(workspace.peek()!, { location: location! });
    const made = await attempt("Making the map…", "The map was not made.", async () => {
      const map = new TileMap({
        ...GRIDS[grid],
        ...size,
        tileWidth: cut.tileWidth,
        tileHeight: isDiamond ? measure : cut.tileHeight,
        hexSideLength: orientation === "hexagonal" ? measure : 0,
        skewX: orientation === "oblique" ? measure : 0,
      });
      for (const layer of ["Ground", "Objects", "Overhead", "Collision"])
        map.addLayer(new TileLayer(layer, { marks: layer === "Collision" }));
      const image = chosen && (await bringImage(chosen, files));
      if (image) map.addTileset(new Tileset({ name: stemOf(chosen.path), image, ...cut }));
      return writeMap(map, location!, files, { format: name.format, quiet: true });
    });
    if (made) await open(files.ref);
    return made !== undefined;
  };

  return (
    <Dialog title="New map" action="Create" disabled={!location} onSubmit={create}>
      <FileNameField value={name} onChange={setName} />
      <Row caption="Grid">
        <Select
          label="Orientation"
          value={grid}
          onChange={(next) => (setGrid(next), setStated(undefined))}
          choices={Object.keys(GRIDS) as (typeof grid)[]}
        />
      </Row>
      <Row caption="Size">
        {!size.infinite && <SizeInputs size={size} onChange={setSize} />}
        <Check
          label="Infinite"
          value={size.infinite}
          onChange={(infinite) => setSize({ ...size, infinite })}
        />
      </Row>
      <ImageChoice value={chosen} onChange={setChosen} dropped={dropped} none="Add a tileset later" eager />
      <CutFields cut={cut} onChange={setCut} gaps={chosen !== undefined} />
      {orientation !== "orthogonal" && (
        <Row caption={caption}>
          <NumberInput
            label={caption}
            live
            whole
            min={isDiamond ? 2 : 0}
            value={measure}
            onChange={setStated}
          />{" "}
          px
        </Row>
      )}
      {chosen && <CutPreview image={chosen.image} cut={cut} />}
    </Dialog>
  );
}

function freeStem(): string {
  const taken = new Set(listing.peek().map.map(stemOf));
  let stem = "map";
  for (let count = 2; taken.has(stem); count++) stem = `map-${count}`;
  return stem;
}
