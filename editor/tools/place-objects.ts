// The tools that add objects.

import {
  CircleDashed,
  FileBox,
  ImagePlus,
  Lightbulb,
  MapPin,
  Pentagon,
  RectangleHorizontal,
  Type,
} from "lucide-preact";
import type { MapObject, MapObjectOptions, ObjectLayer, Point } from "tilewright";
import { addInstance } from "tilewright/project";
import type { LayerSpace } from "../stage/layer-space.ts";
import { chosenTemplate } from "../state/templates.ts";
import { newText } from "./new-text.ts";
import { ObjectFrame, REACH } from "./object-frame.ts";
import { snap } from "./snap.ts";
import type { Gesture, Pointer, Tool } from "./tool.ts";

const placeOf = (space: LayerSpace, pointer: Pointer): Point =>
  snap(space, space.localAt(pointer), pointer.ctrl);
const hover: Tool["hover"] = (pen, space, pointer) =>
  pen.handle(space.toScreen(placeOf(space, pointer)), "corner");

function add({ layer, session }: LayerSpace, options: MapObjectOptions): MapObject {
  const object = (layer as ObjectLayer).addObject(options);
  session.objects.value = [object];
  return object;
}

export const placePoint: Tool = {
  name: "Add a point",
  key: "I",
  icon: MapPin,
  hint: "Click to add a point. Name one “spawn” to start there in Play.",
  on: "object",
  start(space, pointer) {
    const object = add(space, { shape: "point", ...placeOf(space, pointer) });
    return { move: (at) => void Object.assign(object, placeOf(space, at)) };
  },
  hover,
};

export const placeLight: Tool = {
  name: "Add a light",
  key: "O",
  icon: Lightbulb,
  hint: "Click to add a light. It shows once it is dark: N switches to night.",
  on: "object",
  start(space, pointer) {
    const object = add(space, { shape: "point", className: "Light", ...placeOf(space, pointer) });
    object.properties.setTyped("color", { type: "color", value: "#ffc878" });
    return { move: (at) => void Object.assign(object, placeOf(space, at)) };
  },
  hover,
};

export const placeTile: Tool = {
  name: "Add a tile object",
  key: "T",
  icon: ImagePlus,
  hint: "Click to add the tile that is picked in the palette.",
  on: "object",
  start(space, pointer) {
    // The stamp may be from another map, or from before a tileset moved.
    const gid = space.session.brush.stamp.peek()?.in({ map: space.map, marks: false }).get(0, 0) ?? 0;
    const tile = space.map.resolve(gid);
    const source = tile?.tileset.sourceOf(tile.id);
    if (!source) return "Pick a tile in the palette first.";
    return carry(space, add(space, { gid, width: source.width, height: source.height }), pointer);
  },
};

export const placeTemplate: Tool = {
  name: "Add from a template",
  key: "V",
  icon: FileBox,
  hint: "Click to add an instance of the template that is chosen on the right.",
  on: "object",
  start(space, pointer) {
    const sample = chosenTemplate.peek();
    if (!sample) return "Choose a template on the right first.";
    const object = addInstance(space.layer as ObjectLayer, sample);
    space.session.objects.value = [object];
    return carry(space, object, pointer);
  },
  hover,
};

/** Keeps the centre of a new object under the pointer. */
function carry(space: LayerSpace, object: MapObject, pointer: Pointer): Gesture {
  const [origin, centre] = [space.toScreen(object), new ObjectFrame(space, object).at(0.5, 0.5)];
  const move = (at: Pointer): void =>
    void Object.assign(
      object,
      placeOf(space, { ...at, x: at.x + origin.x - centre.x, y: at.y + origin.y - centre.y }),
    );
  move(pointer);
  return { move };
}

function boxTool(
  look: Pick<Tool, "name" | "key" | "icon">,
  optionsAt: (space: LayerSpace, place: Point) => MapObjectOptions,
): Tool {
  return {
    ...look,
    hint: "Drag from corner to corner. Shift keeps it square, and Ctrl switches snapping.",
    on: "object",
    start(space, pointer) {
      const from = placeOf(space, pointer);
      const options = optionsAt(space, from);
      const usual = {
        width: options.width ?? space.map.cellWidth,
        height: options.height ?? space.map.cellHeight,
      };
      const object = add(space, { ...options, ...from, ...usual });
      return {
        move(at) {
          const to = placeOf(space, at);
          let [width, height] = [
            Math.abs(to.x - from.x) || usual.width,
            Math.abs(to.y - from.y) || usual.height,
          ];
          if (at.shift) width = height = Math.max(width, height);
          Object.assign(object, {
            x: from.x - (to.x < from.x ? width : 0),
            y: from.y - (to.y < from.y ? height : 0),
            width,
            height,
          });
        },
      };
    },
    hover,
  };
}

export const placeRectangle = boxTool(
  { name: "Add a rectangle", key: "R", icon: RectangleHorizontal },
  () => ({}),
);
export const placeEllipse = boxTool({ name: "Add an ellipse", key: "C", icon: CircleDashed }, () => ({
  shape: "ellipse",
}));
export const placeText = boxTool({ name: "Add text", key: "E", icon: Type }, newText);

export const placePolygon: Tool = {
  name: "Add a polygon",
  key: "P",
  icon: Pentagon,
  hint: "Click each corner, and the first again to close it. Click the last again, or right-click, to leave it open.",
  on: "object",
  start(space, pointer): Gesture {
    const first = placeOf(space, pointer);
    const corners = [first];
    let [next, closed] = [first, false];
    const isNear = (corner: Point): boolean => {
      const [a, b] = [space.toScreen(corner), space.toScreen(next)];
      return Math.hypot(a.x - b.x, a.y - b.y) <= REACH;
    };
    return {
      move: (at) => void (next = placeOf(space, at)),
      release(at) {
        next = placeOf(space, at);
        closed = corners.length > 2 && isNear(first);
        if (closed || at.secondary) return false;
        if (isNear(corners.at(-1)!)) return corners.length === 1;
        corners.push(next);
        return true;
      },
      finish() {
        const points = corners.map(({ x, y }) => ({ x: x - first.x, y: y - first.y }));
        if (points.length > 1) add(space, { ...first, shape: closed ? "polygon" : "polyline", points });
      },
      draw(pen) {
        pen.outline(
          [...corners, next].map((corner) => space.toScreen(corner)),
          false,
        );
        for (const corner of corners) pen.handle(space.toScreen(corner), "corner");
      },
    };
  },
  hover,
};

export const PLACING_TOOLS = [
  placeRectangle,
  placeEllipse,
  placePoint,
  placePolygon,
  placeTile,
  placeText,
  placeLight,
  placeTemplate,
];
