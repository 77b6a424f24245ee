import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { MapObject, type Point, type Tile } from "tilewright";
import { IconButton } from "../controls/button.tsx";
import type { Session } from "../state/session.ts";
import { cornersOf, matrixOf, PRESETS, withCorners } from "./shapes.ts";
import { TilePicture } from "./tile-picture.tsx";

/** The side of the square that the tile is shown in, in CSS pixels. */
const SIDE = 256;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Edits a tile's collision shapes, in whole pixels of its picture. */
export function ShapeEditor({ session, tile }: { session: Session; tile: Tile }): JSX.Element {
  const map = session.watch();
  const { tileset, id } = tile;
  const { width, height } = tileset.sourceOf(id) ?? {
    width: tileset.tileWidth || 1,
    height: tileset.tileHeight || 1,
  };
  const scale = SIDE / Math.max(width, height);
  const svg = useRef<SVGSVGElement>(null);
  const [dragged, setDragged] = useState<readonly MapObject[]>();
  const shapes = dragged ?? tile.shapes;
  const setShapes = (list: readonly MapObject[]): void =>
    void session.edit("Change shapes", () => (tile.shapes = list));

  /** Follows a drag, which moves one of some corners, or with no index all of them. */
  const drag = (press: PointerEvent, at: number, corners: readonly Point[], index?: number): void => {
    const shape = tile.shapes[at]!;
    const ownPoint = ({ clientX, clientY }: PointerEvent): Point =>
      matrixOf(shape)
        .inverse()
        .transformPoint(
          new DOMPoint(clientX, clientY).matrixTransform(svg.current!.getScreenCTM()!.inverse()),
        );
    const life = new AbortController();
    const { signal } = life;
    let result: readonly MapObject[] | undefined;
    const move = (event: PointerEvent): void => {
      const [from, to] = [ownPoint(press), ownPoint(event)];
      const shifted = corners.map(({ x, y }, each) =>
        (index ?? each) === each
          ? { x: Math.round(x + to.x - from.x), y: Math.round(y + to.y - from.y) }
          : { x, y },
      );
      setDragged((result = tile.shapes.with(at, withCorners(shape, shifted))));
    };
    const end = (): void => {
      life.abort();
      if (result) setShapes(result);
      setDragged(undefined);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  };

  const onKeyDown = (event: KeyboardEvent, at: number, index: number): void => {
    const shape = shapes[at]!;
    const corners = cornersOf(shape);
    const [step, corner] = [ARROWS[event.key], corners[index]!];
    const next = step
      ? corners.with(index, { x: corner.x + step.x, y: corner.y + step.y })
      : event.key === "Delete" && corners.length > 3
        ? corners.toSpliced(index, 1)
        : event.key === "Enter" && shape.points.length > 0
          ? corners.toSpliced(index + 1, 0, middleAfter(corners, index))
          : undefined;
    if (!next) return;
    event.preventDefault();
    setShapes(shapes.with(at, withCorners(shape, next)));
  };

  return (
    <div class="shape-editor">
      <div class="drawing" style={{ width: `${width * scale}px`, height: `${height * scale}px` }}>
        <TilePicture
          map={map}
          tileset={tileset}
          id={id}
          width={Math.round(width * scale)}
          height={Math.round(height * scale)}
        />
        <svg ref={svg} viewBox={`0 0 ${width} ${height}`} role="group" aria-label="Collision shapes">
          {shapes.map((shape, at) => {
            const corners = cornersOf(shape);
            return (
              <g transform={matrixOf(shape).toString()}>
                <g class="figure" onPointerDown={(event) => drag(event, at, corners)}>
                  <Figure shape={shape} />
                </g>
                {shape.points.map((_, index) => {
                  const middle = middleAfter(corners, index);
                  return (
                    <circle
                      class="new-corner"
                      cx={middle.x}
                      cy={middle.y}
                      r={4 / scale}
                      onPointerDown={(event) =>
                        drag(event, at, corners.toSpliced(index + 1, 0, middle), index + 1)
                      }
                    />
                  );
                })}
                {corners.map(({ x, y }, index) => (
                  <circle
                    class="corner"
                    cx={x}
                    cy={y}
                    r={6 / scale}
                    tabindex={0}
                    role="button"
                    aria-label={`Corner ${index + 1} of shape ${at + 1}`}
                    onPointerDown={(event) => drag(event, at, corners, index)}
                    onKeyDown={(event) => onKeyDown(event, at, index)}
                  />
                ))}
              </g>
            );
          })}
        </svg>
      </div>
      <div class="presets" role="group" aria-label="Add a shape">
        {Object.entries(PRESETS).map(([name, preset]) => (
          <button
            type="button"
            class="chip"
            onClick={() => setShapes([...shapes, new MapObject(preset(width, height))])}
          >
            + {name}
          </button>
        ))}
      </div>
      <ul>
        {shapes.map(({ shape }, at) => (
          <li>
            <span>
              {at + 1}. {shape}
            </span>
            <IconButton
              icon={Trash2}
              label={`Remove shape ${at + 1}`}
              onClick={() => setShapes(shapes.toSpliced(at, 1))}
            />
          </li>
        ))}
      </ul>
      <p class="note">
        A tile with shapes is solid just there. Drag a shape or a corner, or a small dot for a new corner. On
        a corner, the arrows move it, Enter adds one, and Delete removes it.
      </p>
    </div>
  );
}

function middleAfter(corners: readonly Point[], index: number): Point {
  const [a, b] = [corners[index]!, corners[(index + 1) % corners.length]!];
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function Figure({ shape: { shape, points, width, height } }: { shape: MapObject }): JSX.Element {
  const list = points.map(({ x, y }) => `${x},${y}`).join(" ");
  if (shape === "polygon") return <polygon points={list} />;
  if (shape === "polyline") return <polyline points={list} fill="none" />;
  const radii =
    shape === "ellipse" ? [width / 2, height / 2] : shape === "capsule" ? [Math.min(width, height) / 2] : [0];
  return <rect width={width} height={height} rx={radii[0]} ry={radii.at(-1)} />;
}
