import { Container, Sprite, Texture } from "pixi.js";
import type { Point } from "tilewright";

/** Crumbs that fly from a point and fade. They are placed on the ground, like any actor. */
export class Dust extends Container {
  readonly #speeds = new Map<Sprite, Point>();

  burst({ x, y }: Point, tint: string): void {
    for (let count = 0; count < 8; count++) {
      const crumb = new Sprite({ texture: Texture.WHITE, x, y, width: 2, height: 2, tint });
      this.#speeds.set(this.addChild(crumb), { x: Math.random() * 2 - 1, y: -Math.random() * 2 });
    }
  }

  step(): void {
    for (const [crumb, speed] of this.#speeds) {
      crumb.position.set(crumb.x + speed.x, crumb.y + (speed.y += 0.15));
      if ((crumb.alpha -= 0.035) > 0) continue;
      this.#speeds.delete(crumb);
      crumb.destroy();
    }
  }
}
