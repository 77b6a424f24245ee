import type { Camera, DrawOptions, Renderer } from "tilewright";
import type { Collision } from "tilewright/collision";
import { daylight, Lighting } from "tilewright/light";
import { LayerSpace } from "../stage/layer-space.ts";
import { tell } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { Shade } from "../world/shade.ts";
import { hour } from "./hour.ts";

/**
 * Lights a session's map at the chosen hour, for editing and for Play alike. In full daylight it costs nothing.
 *
 * Previews, collision marks and selections are never darkened, nor is the selected layer while the others are dimmed.
 * Neighbouring maps take the time of day, but their own lights don't shine.
 */
export class StageLight {
  readonly #session: Session;
  readonly #collisionOf: () => Collision;
  #lighting: Lighting | undefined;
  #background: { color: string; shade: Shade } | undefined;

  constructor(session: Session, collisionOf: () => Collision) {
    this.#session = session;
    this.#collisionOf = collisionOf;
  }

  /** Draws the map. What is on the canvas already, such as its neighbours, is lit with it. */
  draw(renderer: Renderer, camera: Camera, options: DrawOptions): void {
    const { map } = this.#session;
    const ambient = daylight(hour.peek());
    if (ambient === "#ffffff") return renderer.draw(map, camera, options);
    const lighting = (this.#lighting ??= new Lighting(this.#collisionOf(), {
      onWarning: ({ message }) => tell(message, "warning"),
    }));
    lighting.ambient = ambient;
    const clear = options.clear ?? true;
    const isFilled = this.#drawBackground(renderer, camera, clear);
    // With `from`, it is the last part of a picture, whose light falls on the whole canvas and not on this map alone.
    const from = options.from ?? map.layers[0];
    renderer.draw(map, camera, { ...options, from, lighting, clear: clear && !isFilled });
  }

  /** The page shows the map's background behind the canvas, where no light would fall on it. Gives whether it drew. */
  #drawBackground(renderer: Renderer, camera: Camera, clear: boolean): boolean {
    const { backgroundColor: color, bounds, orientation } = this.#session.map;
    if (!color || (bounds ? orientation !== "orthogonal" : !clear)) return false;
    if (this.#background?.color !== color) this.#background = { color, shade: new Shade(color) };
    const [from = { x: 0, y: 0 }, , to = { x: camera.width, y: camera.height }] = bounds
      ? new LayerSpace(this.#session, undefined, camera).outlineOf(bounds)
      : [];
    const box = { x: from.x, y: from.y, width: to.x - from.x, height: to.y - from.y };
    this.#background.shade.draw(renderer, camera, [box], clear);
    return true;
  }
}
