// Choosing an image: one of the workspace's, or a file from elsewhere, which is then copied in.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { loadImage, type MapImage } from "tilewright";
import { Row, Select } from "../controls/fields.tsx";
import { pickFiles } from "../controls/file-picker.ts";
import { listing, workspace } from "../state/app.ts";
import type { MapFiles } from "../state/map-files.ts";
import { messageOf, tell } from "../state/messages.ts";
import { writeFile } from "../state/write.ts";
import { folderOf } from "../workspace/workspace.ts";

/** An image that has been chosen. It has `bytes` if it is not in the workspace yet. */
export interface ChosenImage {
  readonly path: string;
  readonly image: MapImage;
  readonly bytes?: Uint8Array;
}

interface ImageChoiceProps {
  value: ChosenImage | undefined;
  onChange: (chosen: ChosenImage | undefined) => void;
  /** A file that was dropped on the page, to start with. */
  dropped?: File | undefined;
  /** What to call having none. */
  none: string;
  /** Whether it starts with the workspace's image, if there is just one. */
  eager?: boolean;
}

export function ImageChoice({ value, onChange, dropped, none, eager }: ImageChoiceProps): JSX.Element {
  const place = workspace.value!;
  const paths = listing.value.image;
  const choose = async (source: string | File | undefined): Promise<void> => {
    if (source === undefined) return;
    if (source === "") return onChange(undefined);
    try {
      const path = typeof source === "string" ? source : source.name;
      const location = place.root + path;
      const bytes =
        typeof source === "string"
          ? (await place.read(location, { location })).bytes
          : new Uint8Array(await source.arrayBuffer());
      const image = await loadImage(location, { read: () => Promise.resolve(bytes) });
      onChange(typeof source === "string" ? { path, image } : { path, image, bytes });
    } catch (error) {
      tell(messageOf(error), "warning");
    }
  };
  useEffect(() => void choose(dropped ?? (eager && paths.length === 1 ? paths[0] : undefined)), []);
  return (
    <Row caption="Picture">
      <Select
        label="Picture"
        value={value?.path ?? ""}
        onChange={(path) => void choose(path)}
        choices={[["", none], ...paths]}
      />
      <button
        type="button"
        onClick={() => void pickFiles({ accept: "image/*" }).then(([file]) => choose(file))}
      >
        Browse…
      </button>
    </Row>
  );
}

/** Gives a chosen image as a map may refer to it. One from elsewhere is first copied beside the map, unless the user declines. */
export async function bringImage(
  { path, bytes }: ChosenImage,
  files: MapFiles,
): Promise<MapImage | undefined> {
  const { workspace: place, ref } = files;
  const location = bytes ? folderOf(ref.location) + path : place.root + path;
  if (bytes) {
    const there = (await place.read(location, ref).catch(() => undefined))?.bytes;
    const isSame = there?.length === bytes.length && there.every((byte, index) => byte === bytes[index]);
    if (!isSame && !(await writeFile(files, location, bytes))) return undefined;
  }
  return files.image(location);
}
