// Choosing an image: one of the workspace's, or a file from elsewhere, which is then copied in.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Row, Select } from "../controls/fields.tsx";
import { pickFiles } from "../controls/file-picker.ts";
import { listing, workspace } from "../state/app.ts";
import { messageOf, tell } from "../state/messages.ts";
import { type ChosenImage, readImage } from "../state/pictures.ts";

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
      onChange(await readImage(source, place));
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
