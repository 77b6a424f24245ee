import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ImageLayer } from "tilewright";
import { Dialog } from "../controls/dialog.tsx";
import { attempt } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { bringImage, type ChosenImage } from "../state/pictures.ts";
import { ImageChoice } from "./image-choice.tsx";

export function ImageLayerDialog({ session, layer }: { session: Session; layer: ImageLayer }): JSX.Element {
  const [chosen, setChosen] = useState<ChosenImage>();
  const use = async (): Promise<boolean> => {
    const image = await attempt("Reading the picture…", "The picture can't be used.", () =>
      bringImage(chosen!, session.document.files),
    );
    if (image) session.edit("Change image", () => layer.setImage(image));
    return image !== undefined;
  };
  return (
    <Dialog title={`Picture of ${layer.name}`} action="Use" disabled={!chosen} onSubmit={use}>
      <ImageChoice value={chosen} onChange={setChosen} none="Choose one" />
    </Dialog>
  );
}
