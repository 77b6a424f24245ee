import { badArgument, checkChoice, checkWhole } from "./errors.ts";

/** Every orientation. */
export const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"] as const;
/** Every render order. */
export const RENDER_ORDERS = ["right-down", "right-up", "left-down", "left-up"] as const;

/** How a map's cells are arranged. */
export type Orientation = (typeof ORIENTATIONS)[number];

/** The shape and size of a map's grid, in Tiled's terms. */
export interface MapLayout {
  /** How cells are arranged. Default: `orthogonal`. */
  readonly orientation: Orientation;
  /** The width of a cell as drawn, in pixels. */
  readonly tileWidth: number;
  /** The height of a cell as drawn, in pixels. Default: `tileWidth`. */
  readonly tileHeight: number;
  /** Columns. On an infinite map this bounds nothing. */
  readonly width: number;
  /** Rows. On an infinite map this bounds nothing. */
  readonly height: number;
  /** Whether cells can lie anywhere. Default: true if no width is given. */
  readonly infinite: boolean;
  /** Which overlapping tile is in front, on orthogonal and oblique maps. Default: `right-down`. */
  readonly renderOrder: (typeof RENDER_ORDERS)[number];
  /** Whether columns (`x`) or rows (`y`) are shifted, on staggered and hexagonal maps. Default: `y`. */
  readonly staggerAxis: "x" | "y";
  /** Which of them are shifted. Default: `odd`. */
  readonly staggerIndex: "odd" | "even";
  /** The length in pixels of a hexagon's two sides that run along the stagger axis. Default: 0. */
  readonly hexSideLength: number;
  /** Pixels that each row is shifted right, on oblique maps. Default: 0. */
  readonly skewX: number;
  /** Pixels that each column is shifted down, on oblique maps. Default: 0. */
  readonly skewY: number;
}

/** Fills in the defaults of a layout, and checks it. */
export function completeLayout(given: Partial<MapLayout>): MapLayout {
  const { orientation = "orthogonal", infinite = given.width === undefined, skewX = 0, skewY = 0 } = given;
  checkChoice("an orientation", orientation, ORIENTATIONS);
  if (given.tileWidth === undefined)
    throw badArgument("A map needs a tileWidth, or tilesets to take it from.");
  const staggered = orientation === "staggered" || orientation === "hexagonal";
  const tileWidth = checkWhole("A map's tileWidth", given.tileWidth, staggered ? 2 : 1);
  const tileHeight = checkWhole("A map's tileHeight", given.tileHeight ?? tileWidth, staggered ? 2 : 1);
  if (orientation === "oblique" && skewX * skewY === tileWidth * tileHeight) {
    throw badArgument(
      `A skew of (${skewX}, ${skewY}) flattens cells of ${tileWidth}x${tileHeight} to a line.`,
    );
  }
  return {
    orientation,
    tileWidth,
    tileHeight,
    width: checkWhole("A map's width", given.width ?? 0, 0),
    height: checkWhole("A map's height", given.height ?? (infinite ? 0 : given.height!), 0),
    infinite,
    renderOrder: given.renderOrder ?? "right-down",
    staggerAxis: given.staggerAxis ?? "y",
    staggerIndex: given.staggerIndex ?? "odd",
    hexSideLength: checkWhole("A map's hexSideLength", given.hexSideLength ?? 0, 0),
    skewX,
    skewY,
  };
}
