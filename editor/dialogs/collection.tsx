import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type MapImage, Tileset } from "tilewright";
import { IconButton } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Row, Select, TextInput } from "../controls/fields.tsx";
import { pickFiles } from "../controls/file-picker.ts";
import { listing } from "../state/app.ts";
import { attempt, messageOf, tell } from "../state/messages.ts";
import { refreshListing } from "../state/open.ts";
import { bringImage, type ChosenImage, readImage } from "../state/pictures.ts";
import type { Session } from "../state/session.ts";
import { sidePanel } from "../state/side-panel.ts";
import { addTileset } from "../state/tilesets.ts";
import { nameOf } from "../workspace/workspace.ts";

interface CollectionProps {
  session: Session;
  /** The pictures to start with: files from elsewhere, or paths in the workspace. */
  pictures?: readonly (File | string)[];
  /** The collection that they are for, at first. Default: a new one. */
  into?: Tileset | undefined;
}

const THUMBNAIL = 40;

/** Makes an image collection of some pictures, or adds them to one. */
export function CollectionDialog({ session, pictures = [], into }: CollectionProps): JSX.Element {
  const { map, brush } = session;
  const { files } = session.document;
  const all = map.tilesets.map(({ tileset }) => tileset);
  const collections = all.filter(({ image }) => !image);
  const [target, setTarget] = useState(collections.indexOf(into!));
  const [name, setName] = useState(() => {
    let free = "Pictures";
    for (let count = 2; all.some((each) => each.name === free); count++) free = `Pictures ${count}`;
    return free;
  });
  const [chosen, setChosen] = useState<readonly ChosenImage[]>([]);
  const [faults, setFaults] = useState<readonly string[]>([]);
  const [reading, setReading] = useState(0);

  const take = async (sources: readonly (File | string)[]): Promise<void> => {
    setReading((count) => count + 1);
    const nameIn = (source: File | string): string => (typeof source === "string" ? source : source.name);
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const [read, failed]: [ChosenImage[], string[]] = [[], []];
    for (const source of sources.toSorted((a, b) => compare(nameIn(a), nameIn(b))))
      await readImage(source, files.workspace).then(
        (image) => read.push(image),
        (error: unknown) => failed.push(`${nameIn(source)} is left out. ${messageOf(error)}`),
      );
    setChosen((old) => [...old, ...read]);
    setFaults(failed);
    setReading((count) => count - 1);
  };
  useEffect(() => {
    const onDrop = (event: DragEvent): void => void take([...(event.dataTransfer?.files ?? [])]);
    void take(pictures);
    addEventListener("drop", onDrop);
    return () => removeEventListener("drop", onDrop);
  }, []);

  const add = async (): Promise<boolean> => {
    const images = await attempt("Copying the pictures…", "The pictures were not added.", async () => {
      const brought: MapImage[] = [];
      for (const each of chosen) brought.push(await bringImage(each, files));
      await refreshListing();
      return brought;
    });
    if (!images) return false;
    const tileset = collections[target] ?? new Tileset({ name: name.trim() });
    const held = new Set(
      Array.from(tileset.tiles.values(), (tile) => !tile.imageRect && tile.image?.location),
    );
    const fresh = images.filter(({ location }) => !held.has(location) && held.add(location));
    const known = images.length - fresh.length;
    if (known > 0) tell(`“${tileset.name}” has ${known} of the pictures already.`);
    if (fresh.length === 0) return true;
    session.edit(target < 0 ? "Add tileset" : "Add pictures", () => {
      const [first] = fresh.map((image) => tileset.addTile(image));
      if (target < 0) addTileset(map, tileset);
      brush.pick(tileset, [[first!.id]]);
    });
    sidePanel.value = "Tiles";
    return true;
  };

  const isReady = chosen.length > 0 && reading === 0 && (target >= 0 || name.trim() !== "");
  return (
    <Dialog title="Image collection" action="Add" disabled={!isReady} onSubmit={add}>
      {collections.length > 0 && (
        <Row caption="Add to">
          <Select
            label="Collection"
            value={target}
            onChange={setTarget}
            choices={[
              [-1, "A new collection"],
              ...collections.map((each, index) => [index, each.name || "Unnamed"] as const),
            ]}
          />
        </Row>
      )}
      {target < 0 && (
        <Row caption="Name">
          <TextInput label="Collection name" live value={name} onChange={setName} />
        </Row>
      )}
      <Row caption="Pictures">
        <Select
          label="Add a picture"
          value=""
          onChange={(path) => void (path && take([path]))}
          choices={[["", "Choose one"], ...listing.value.image]}
        />
        <button
          type="button"
          onClick={() => void pickFiles({ accept: "image/*", multiple: true }).then(take)}
        >
          Browse…
        </button>
      </Row>
      <ul class="pictures" aria-label="Pictures">
        {chosen.map((each) => (
          <li key={each}>
            <Thumbnail image={each.image} />
            <span class="name">
              {nameOf(each.path)}{" "}
              <small>
                {each.image.width} × {each.image.height}
              </small>
            </span>
            <IconButton
              icon={X}
              label={`Leave out ${nameOf(each.path)}`}
              onClick={() => setChosen(chosen.filter((other) => other !== each))}
            />
          </li>
        ))}
        {chosen.length === 0 && (
          <li class="empty">{reading ? "Reading…" : "Drop pictures here. Each becomes one tile."}</li>
        )}
      </ul>
      {faults.map((fault) => (
        <p class="note warning" role="alert">
          {fault}
        </p>
      ))}
    </Dialog>
  );
}

function Thumbnail({ image: { pixels, width, height } }: { image: MapImage }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const scale = THUMBNAIL / Math.max(width, height);
    const context = Object.assign(canvas.current!.getContext("2d")!, { imageSmoothingEnabled: scale < 1 });
    const [across, down] = [width * scale, height * scale];
    context.drawImage(
      pixels as CanvasImageSource,
      (THUMBNAIL - across) / 2,
      (THUMBNAIL - down) / 2,
      across,
      down,
    );
  }, []);
  return <canvas ref={canvas} width={THUMBNAIL} height={THUMBNAIL} />;
}
