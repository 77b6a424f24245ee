import { Box, Bug, Focus, Grid3x3, Maximize, Moon, Play, ZoomIn, ZoomOut } from "lucide-preact";
import { chooseHour, hour, isDark, NIGHT, NOON } from "../light/hour.ts";
import { wantsSearch } from "../panels/object-list.tsx";
import { fit } from "../stage/fit.ts";
import { playing, view } from "../state/app.ts";
import { sidePanel } from "../state/side-panel.ts";
import { showNeighbours } from "../world/surroundings.ts";
import { onMap, toggle } from "./command.ts";

export const zoomIn = onMap(
  { name: "Zoom in", keys: ["=", "+", "Ctrl+=", "Ctrl++"], icon: ZoomIn },
  (shown) => shown.viewport.zoomStep(1),
);
export const zoomOut = onMap({ name: "Zoom out", keys: ["-", "Ctrl+-"], icon: ZoomOut }, (shown) =>
  shown.viewport.zoomStep(-1),
);
export const actualSize = onMap({ name: "Actual size", keys: ["Ctrl+0"] }, (shown) =>
  shown.viewport.zoomTo(1),
);
export const fitMap = onMap({ name: "Fit the map", keys: ["Ctrl+/"], icon: Maximize }, fit);
export const play = onMap({ name: "Play", keys: ["G"], icon: Play }, () => (playing.value = !playing.peek()));

/** The switches that work in Play too. */
export const OVERLAYS = [
  toggle({ name: "Colliders", keys: ["F3"], icon: Box }, view.colliders),
  toggle({ name: "Chunks and counters", keys: ["F4"], icon: Bug }, view.debug),
];

export const night = {
  ...onMap({ name: "Night", keys: ["N"], icon: Moon }, () => chooseHour(isDark.peek() ? NOON : NIGHT)),
  checked: () => isDark.value,
};

/** These too work in Play. */
export const HOURS = [
  night,
  onMap({ name: "An hour earlier", keys: ["<"] }, () => chooseHour((hour.peek() + 23) % 24)),
  onMap({ name: "An hour later", keys: [">"] }, () => chooseHour((hour.peek() + 1) % 24)),
];

export const SWITCHES = [
  toggle({ name: "Grid", keys: ["Ctrl+G"], icon: Grid3x3 }, view.grid),
  toggle({ name: "Dim other layers", keys: ["H"], icon: Focus }, view.dimOthers),
];

export const VIEW_MENU = [
  [zoomIn, zoomOut, actualSize, fitMap],
  [
    ...SWITCHES,
    toggle({ name: "Neighbouring maps" }, showNeighbours),
    toggle({ name: "Minimap" }, view.minimap),
    toggle({ name: "Animations" }, view.animate),
  ],
  HOURS,
  OVERLAYS,
  [
    onMap({ name: "Find an object", keys: ["Ctrl+F"] }, () => {
      sidePanel.value = "Objects";
      wantsSearch.value = true;
    }),
    onMap({ name: "World" }, () => (sidePanel.value = "World")),
    onMap({ name: "Problems", keys: ["F8"] }, () => (sidePanel.value = "Problems")),
  ],
  [play],
];
