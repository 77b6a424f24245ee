import type { Collision } from "tilewright/collision";
import { type Light, Lighting } from "tilewright/light";

/** The gloom of the caves. Gems, mushrooms and crystals shine by themselves: their tiles have a `light` property. */
export function lightCaves(collision: Collision, lights: Light[] = []): Lighting {
  return new Lighting(collision, { ambient: "#50608c", lights });
}
