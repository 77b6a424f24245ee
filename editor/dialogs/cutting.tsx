// How a picture is cut into tiles, with a preview.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type MapImage, Tileset } from "tilewright";
import { NumberInput, Row } from "../controls/fields.tsx";

export interface SheetLayout {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly margin: number;
  readonly spacing: number;
}

const PREVIEW = { width: 440, height: 220 };

export function CutFields({
  cut,
  onChange,
  gaps,
}: {
  cut: SheetLayout;
  onChange: (cut: SheetLayout) => void;
  gaps: boolean;
}): JSX.Element {
  const input = (key: keyof SheetLayout, label: string, min: number): JSX.Element => (
    <NumberInput
      label={label}
      live
      whole
      min={min}
      max={16_384}
      value={cut[key]}
      onChange={(value) => onChange({ ...cut, [key]: value })}
    />
  );
  return (
    <>
      <Row caption="Tile size">
        {input("tileWidth", "Tile width", 1)} × {input("tileHeight", "Tile height", 1)} px
      </Row>
      {gaps && (
        <Row caption="Margin">
          {input("margin", "Margin", 0)} Spacing {input("spacing", "Spacing", 0)} px
        </Row>
      )}
    </>
  );
}

export function CutPreview({ image, cut }: { image: MapImage; cut: SheetLayout }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { columns, tileCount } = new Tileset({ image, ...cut });
  const rows = columns && tileCount / columns;
  const { tileWidth, tileHeight, margin, spacing } = cut;
  useLayoutEffect(() => {
    const fitting = Math.min(PREVIEW.width / image.width, PREVIEW.height / image.height);
    // Tiles must stay large enough to see whether the lines fall between them.
    const scale = Math.min(
      2048 / Math.max(image.width, image.height),
      Math.max(fitting < 1 ? fitting : Math.floor(fitting), 24 / tileWidth),
    );
    const context = Object.assign(canvas.current!, {
      width: image.width * scale,
      height: image.height * scale,
    }).getContext("2d")!;
    context.imageSmoothingEnabled = scale < 1;
    context.scale(scale, scale);
    context.drawImage(image.pixels as CanvasImageSource, 0, 0);
    const lines = (count: number, size: number): number[] =>
      Array.from({ length: count }, (_, index) => margin + index * (size + spacing)).flatMap((start) => [
        start,
        start + size,
      ]);
    const [xs, ys] = [lines(columns, tileWidth), lines(rows, tileHeight)];
    context.fillStyle = "#ff2d92";
    for (const x of xs) context.fillRect(x - 0.5 / scale, margin, 1 / scale, (ys.at(-1) ?? 0) - margin);
    for (const y of ys) context.fillRect(margin, y - 0.5 / scale, (xs.at(-1) ?? 0) - margin, 1 / scale);
  }, [image, cut]);

  const spare = (side: number, count: number, size: number): number =>
    Math.max(0, side - 2 * margin - count * (size + spacing) + spacing);
  const left = Math.max(spare(image.width, columns, tileWidth), spare(image.height, rows, tileHeight));
  return (
    <figure class="cut-preview">
      <div tabIndex={0} role="img" aria-label="The picture, with lines where it is cut">
        <canvas ref={canvas} />
      </div>
      <figcaption class={tileCount === 0 || left > spacing ? "warning" : ""} aria-live="polite">
        {image.width} × {image.height} px:{" "}
        {tileCount === 0 ? "smaller than one tile" : `${columns} × ${rows} tiles`}
        {tileCount > 0 && left > spacing && `, with ${left} px left over`}
      </figcaption>
    </figure>
  );
}
