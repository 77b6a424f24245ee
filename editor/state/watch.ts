import { effect } from "@preact/signals";
import type { MapImage, TileMap } from "tilewright";
import { kindsByName } from "tilewright/formats";
import { ABSENT, isImageName, nameOf } from "../workspace/workspace.ts";
import { busy, dialog, drawing, playing, session } from "./app.ts";
import { MapFiles } from "./map-files.ts";
import { attempt, messageOf, question, tell } from "./messages.ts";
import { lookAgain, replace } from "./open.ts";
import type { Session } from "./session.ts";

const POLL_MILLISECONDS = 700;

/** For each session, the changes on disk that have been dealt with or told of. */
const seen = new WeakMap<Session, string>();

/** Follows the files of the map that is shown, for as long as the page is open. */
export function watchDisk(): void {
  let checking = false;
  const check = async (): Promise<void> => {
    const shown = session.peek();
    if (!shown || checking || document.hidden || !isIdle(shown)) return;
    checking = true;
    // If the command has stopped, the next save says so.
    await follow(shown).catch(() => undefined);
    checking = false;
  };
  setInterval(() => void check(), POLL_MILLISECONDS);
  effect(() => void (session.value && !busy.value && check()));
  addEventListener("focus", lookAgain);
}

/** Loads a map again, in place of its unsaved edits. */
export async function revert(shown: Session): Promise<void> {
  const files = new MapFiles(shown.document.files.workspace, shown.document.files.ref);
  await attempt("Opening…", `${shown.document.title} can't be opened.`, async () =>
    replace(shown, await files.load(), files),
  );
}

function isIdle(shown: Session): boolean {
  return shown === session.peek() && ![busy, drawing, dialog, question, playing].some((each) => each.peek());
}

async function follow(shown: Session): Promise<void> {
  const changes = await shown.document.files.changes();
  const signature = JSON.stringify([...changes]);
  if (changes.size === 0 || seen.get(shown) === signature || !isIdle(shown)) return;

  if ([...changes].every(([location, stamp]) => stamp !== ABSENT && canSwap(shown.map, location))) {
    for (const location of changes.keys()) {
      const image = await shown.document.files.image(location);
      shown.history.untracked(() => swapImage(shown.map, image));
    }
    return;
  }
  if (!shown.document.unsaved.peek()) {
    const files = new MapFiles(shown.document.files.workspace, shown.document.files.ref);
    const map = await files.load().catch((error: unknown) => {
      tell(
        `${shown.document.title} has changed on disk, and can't be opened now. ${messageOf(error)}`,
        "error",
      );
      seen.set(shown, signature);
    });
    // An edit may have been made while it loaded. Then the next look asks.
    if (!map || shown.document.unsaved.peek() || !isIdle(shown)) return;
    replace(shown, map, files);
    return tell(`Loaded again, since ${[...changes.keys()].map(nameOf).join(", ")} changed.`);
  }
  seen.set(shown, signature);
  shown.document.changedOnDisk.value = changes;
}

/** Whether new pixels are all that a changed file calls for. A map that serves as an image may be drawn from any file. */
function canSwap(map: TileMap, location: string): boolean {
  const images = [
    ...map.allLayers().map((layer) => (layer.type === "image" ? layer.image : undefined)),
    ...map.tilesets.flatMap(({ tileset }) => [tileset, ...tileset.tiles.values()].map(({ image }) => image)),
  ];
  const isMap = (image: MapImage | undefined): boolean => kindsByName(image?.location ?? "").includes("map");
  // loadImage gives an Aseprite file's first frame, and LDtk shows them all.
  return (
    isImageName(location) && !images.some(isMap) && !(map.format === "ldtk" && /\.ase\w*$/i.test(location))
  );
}

/** Gives new pixels to everything that shows an image's file. */
function swapImage(map: TileMap, { location, width, height, pixels }: MapImage): void {
  const isOld = (image: MapImage | undefined): image is MapImage => image?.location === location;
  const renew = (image: MapImage): MapImage => ({ ...image, width, height, pixels });
  for (const layer of map.allLayers())
    if (layer.type === "image" && isOld(layer.image)) layer.setImage(renew(layer.image));
  for (const { tileset } of map.tilesets) {
    if (isOld(tileset.image)) tileset.setImage(renew(tileset.image));
    for (const { id, image, imageRect } of tileset.tiles.values())
      if (isOld(image)) tileset.addTile(renew(image), { id, rect: imageRect });
  }
}
