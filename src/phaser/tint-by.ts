import * as Phaser from "phaser";

/** The colours that Phaser's objects are drawn in: a picture's four tints, and a shape's two. */
const TINTS = ["tintTopLeft", "tintTopRight", "tintBottomLeft", "tintBottomRight"];
const PAINTS = ["fillColor", "strokeColor"];

/** Multiplies the colours of an object, or of all in a container, until what it returns is called. On Canvas it does nothing. */
export function tintBy(object: Phaser.GameObjects.GameObject, shade: number): () => void {
  if (!("gl" in object.scene.sys.renderer)) return () => {};
  if (object instanceof Phaser.GameObjects.Container) {
    const restores = object.list.map((child) => tintBy(child, shade));
    return () => restores.forEach((restore) => restore());
  }
  const names = object instanceof Phaser.GameObjects.Shape ? PAINTS : TINTS.filter((name) => name in object);
  const old = names.map((name) => [name, Reflect.get(object, name) as number] as const);
  const times = (color: number, shift: number): number =>
    Math.round((((color >> shift) & 255) * ((shade >> shift) & 255)) / 255) << shift;
  for (const [name, color] of old)
    Reflect.set(object, name, times(color, 16) | times(color, 8) | times(color, 0));
  return () => Object.assign(object, Object.fromEntries(old));
}
