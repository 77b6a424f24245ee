import type { Point } from "tilewright";
import type { Collision } from "tilewright/collision";
import { daylight, Light, Lighting } from "tilewright/light";

/** The light of the town at night. */
export interface Night {
  readonly lighting: Lighting;
  /** Moves the lantern to whoever carries it, and makes it flicker. */
  readonly carry: (bearer: Point, time: number) => void;
}

/** Moonlight, and the hero's lantern. The lamps and windows are the map's own: its objects of class `Light`. */
export function lightNight(collision: Collision): Night {
  const lantern = new Light({ color: "#ffd9a0", radius: 4 });
  return {
    lighting: new Lighting(collision, { ambient: daylight(22), lights: [lantern] }),
    carry({ x, y }, time) {
      Object.assign(lantern, { x, y, intensity: 0.95 + 0.05 * Math.sin(time / 90) * Math.sin(time / 230) });
    },
  };
}
