import { ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Point, Rect, Tileset } from "tilewright";
import { IconButton } from "../controls/button.tsx";
import type { Session } from "../state/session.ts";
import { PaletteGrid } from "./palette-grid.ts";
import { TRAITS, traitOf } from "./traits.ts";

interface PaletteProps {
  session: Session;
  tileset: Tileset;
  /** Hears that tiles have been picked. */
  onPick?: (() => void) | undefined;
  /** Takes a press in place of picking, at a place measured in cells. It may give what follows the drag, and then its end. */
  onPress?:
    | ((at: Point, grid: PaletteGrid, erasing: boolean) => ((at: Point | undefined) => void) | void)
    | undefined;
  /** More to draw over the tiles, as SVG measured in cells. */
  overlay?: ((grid: PaletteGrid) => ComponentChildren) | undefined;
  /** What goes beside the zoom buttons. */
  children?: ComponentChildren;
}

const ZOOMS = [0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A tileset's tiles, to pick from by pointer or by the arrow keys. Give it its tileset as its key. */
export function Palette({ session, tileset, onPick, onPress, overlay, children }: PaletteProps): JSX.Element {
  const map = session.watch();
  const { brush } = session;
  const images = tileset.image ?? [...tileset.tiles.values()].map(({ image }) => image);
  const grid = useGrid(tileset, [images].flat());
  const [zoom, setZoom] = useState(1);
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<(at: Point | undefined) => void>(null);
  const corners = useRef<{ from: Point; to: Point }>(null);
  const picked = brush.tiles.value;

  useLayoutEffect(() => grid.draw(canvas.current!, map), [grid]);
  // After the layout, by when a dialog has its size.
  useEffect(() => {
    const fitting = (scroller.current!.clientWidth - 12) / (grid.columns * grid.cellWidth);
    const [least, most] = [16 / grid.cellWidth, 64 / grid.cellWidth];
    setZoom(Math.max(Math.min(1, least), Math.min(most, fitting >= 2 ? Math.floor(fitting) : fitting)));
  }, []);
  useEffect(() => {
    if (!drag.current)
      scroller.current!.querySelector(".picked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [picked, zoom]);

  const inSheet = (x: number, y: number): Point => ({
    x: Math.max(0, Math.min(grid.columns - 1, Math.floor(x))),
    y: Math.max(0, Math.min(grid.rows - 1, Math.floor(y))),
  });
  const placeOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top, width, height } = canvas.current!.getBoundingClientRect();
    return { x: ((clientX - left) / width) * grid.columns, y: ((clientY - top) / height) * grid.rows };
  };
  const pick = (to: Point, extend: boolean): void => {
    const from = extend && corners.current ? corners.current.from : to;
    corners.current = { from, to };
    brush.pick(tileset, grid.between(from, to));
    onPick?.();
  };
  /** Adds a tile to those that are picked, or takes it from them. They keep their places, with gaps between. */
  const toggle = (id: number): void => {
    const ids = new Set(picked);
    if (id < 0 || (ids.has(id) && ids.size === 1)) return;
    if (!ids.delete(id)) ids.add(id);
    const { x, y, width, height } = boxRound(grid, [...ids]);
    const block = grid.between({ x, y }, { x: x + width - 1, y: y + height - 1 });
    brush.pick(
      tileset,
      block.map((row) => row.map((each) => (ids.has(each) ? each : -1))),
    );
    onPick?.();
  };
  const press = (event: PointerEvent): void => {
    const at = placeOf(event);
    canvas.current!.setPointerCapture(event.pointerId);
    if (onPress) return void (drag.current = onPress(at, grid, event.button === 2) ?? null);
    if (event.ctrlKey || event.metaKey) return toggle(grid.idAt(inSheet(at.x, at.y)));
    pick(inSheet(at.x, at.y), event.shiftKey);
    drag.current = (to) => to && pick(inSheet(to.x, to.y), true);
  };
  const release = (): void => {
    drag.current?.(undefined);
    drag.current = null;
  };
  // A drag that is under way when the dialog closes must still end.
  useEffect(() => release, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    if (!step || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const last = corners.current?.to;
    const { x, y } =
      last && picked.includes(grid.idAt(last)) ? last : grid.placeOf(picked[0] ?? grid.ids[0] ?? 0);
    corners.current ??= { from: { x, y }, to: { x, y } };
    pick(inSheet(x + step[0], y + step[1]), event.shiftKey);
  };
  const step = (direction: number): void =>
    setZoom(
      (direction > 0
        ? ZOOMS.find((each) => each > zoom * 1.01)
        : ZOOMS.findLast((each) => each < zoom / 1.01)) ?? zoom,
    );
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    step(-event.deltaY);
  };

  const box = boxRound(grid, picked);
  const isBlock = picked.length === box.width * box.height;
  const boxes = isBlock ? [box] : picked.map((id) => boxRound(grid, [id]));
  return (
    <div class="palette">
      <div
        ref={scroller}
        class="scroller"
        role="application"
        aria-label="Tiles"
        aria-description="The arrow keys pick a tile, and with Shift a block. Ctrl and a click adds a tile"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onWheel={onWheel}
      >
        <div
          class="sheet"
          style={{
            width: `${grid.columns * grid.cellWidth * zoom}px`,
            height: `${grid.rows * grid.cellHeight * zoom}px`,
          }}
        >
          <canvas
            ref={canvas}
            class={zoom < 1 ? "" : "sharp"}
            onPointerDown={press}
            onPointerMove={(event) => drag.current?.(placeOf(event))}
            onLostPointerCapture={release}
            onContextMenu={(event) => event.preventDefault()}
          />
          <svg viewBox={`0 0 ${grid.columns} ${grid.rows}`} preserveAspectRatio="none" aria-hidden="true">
            <path class="lines" d={gridPath(grid)} />
            {overlay ? overlay(grid) : <Badges grid={grid} />}
            {["shadow", "picked"].map((kind) => boxes.map((each) => <rect class={kind} {...each} />))}
          </svg>
        </div>
      </div>
      <footer>
        {children}
        <output aria-label="Picked">
          {picked.length === 1
            ? `Tile ${picked[0]}`
            : picked.length > 1
              ? isBlock
                ? `${box.width} × ${box.height}`
                : `${picked.length} tiles`
              : ""}
        </output>
        <IconButton icon={ZoomOut} label="Smaller tiles" onClick={() => step(-1)} />
        <IconButton icon={ZoomIn} label="Larger tiles" onClick={() => step(1)} />
      </footer>
    </div>
  );
}

/** A tileset's layout, made again when any of its images is another. */
function useGrid(tileset: Tileset, images: readonly unknown[]): PaletteGrid {
  const known = useRef(images);
  if (known.current.length !== images.length || images.some((image, index) => image !== known.current[index]))
    known.current = images;
  return useMemo(() => new PaletteGrid(tileset), [known.current]);
}

function gridPath({ columns, rows }: PaletteGrid): string {
  const lines = (count: number, line: (at: number) => string): string =>
    Array.from({ length: count + 1 }, (_, at) => line(at)).join("");
  return lines(columns, (x) => `M${x} 0V${rows}`) + lines(rows, (y) => `M0 ${y}H${columns}`);
}

/** A coloured corner on each tile that collides or moves. */
function Badges({ grid }: { grid: PaletteGrid }): JSX.Element {
  return (
    <>
      {[...grid.tileset.tiles.values()].map((tile) => {
        const { x, y } = grid.placeOf(tile.id);
        const trait =
          TRAITS.findLast((each) => traitOf(tile, each)) ?? (tile.shapes.length > 0 ? TRAITS[0] : undefined);
        return (
          <>
            {trait && <path d={`M${x} ${y}h0.36L${x} ${y + 0.36}z`} fill={trait.color} />}
            {tile.animation && <path d={`M${x + 0.68} ${y + 0.62}l0.26 0.16l-0.26 0.16z`} fill="#fff" />}
          </>
        );
      })}
    </>
  );
}

/** The block that holds some tiles, in cells. */
function boxRound(grid: PaletteGrid, ids: readonly number[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const id of ids) {
    const { x, y } = grid.placeOf(id);
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
