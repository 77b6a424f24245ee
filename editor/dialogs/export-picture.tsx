import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { mapFrame } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { Dialog } from "../controls/dialog.tsx";
import { Check, NumberInput, Row } from "../controls/fields.tsx";
import { attempt } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { download } from "../workspace/download.ts";
import { stemOf } from "../workspace/workspace.ts";

/** The most that browsers allow a canvas. */
const LONGEST_SIDE = 16_384;

export function ExportPictureDialog({ session }: { session: Session }): JSX.Element {
  const { map, files } = session.document;
  const [scale, setScale] = useState(1);
  const [background, setBackground] = useState(true);
  const frame = mapFrame(map);
  const [width, height] = [
    Math.max(1, Math.ceil(frame.width * scale)),
    Math.max(1, Math.ceil(frame.height * scale)),
  ];
  const fits = Math.max(width, height) <= LONGEST_SIDE;

  const draw = async (): Promise<true> => {
    const canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext("2d")!;
    if (background && map.backgroundColor)
      Object.assign(context, { fillStyle: map.backgroundColor }).fillRect(0, 0, width, height);
    const renderer = createCanvasRenderer(context, { smoothing: scale < 1 });
    renderer.drawMap(map, { scale, time: 0 });
    renderer.destroy();
    download(`${stemOf(files.ref.location)}.png`, await canvas.convertToBlob());
    return true;
  };
  return (
    <Dialog
      title="Export as PNG"
      action="Export"
      disabled={!fits}
      onSubmit={async () => (await attempt("Drawing…", "No picture was made.", draw)) ?? false}
    >
      <Row caption="Scale">
        <NumberInput label="Scale" live min={0.001} max={64} value={scale} onChange={setScale} />
      </Row>
      {map.backgroundColor && (
        <Check label="On the map's background colour" value={background} onChange={setBackground} />
      )}
      <p class={fits ? "note" : "note warning"}>
        {width} × {height} px
        {fits
          ? ", of the layers that are shown. It goes to your downloads."
          : ` is too large. A side may be ${LONGEST_SIDE}.`}
      </p>
    </Dialog>
  );
}
