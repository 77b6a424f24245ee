// oxlint-disable typescript/no-unsafe-declaration-merging
import * as Phaser from "phaser";

/** Phaser 3's effects. Phaser 4 gives every game object its filters. */
// oxlint-disable-next-line typescript/no-generated-empty-object-type
type Effects = Pick<
  Phaser.GameObjects.Image,
  Extract<keyof Phaser.GameObjects.Image, "postFX" | `${string}PostPipeline${string}`>
>;

/** What Phaser's own components give a map. */
export interface MapComponents
  extends
    Phaser.GameObjects.Components.AlphaSingle,
    Phaser.GameObjects.Components.BlendMode,
    Phaser.GameObjects.Components.Depth,
    Phaser.GameObjects.Components.Mask,
    Phaser.GameObjects.Components.ScrollFactor,
    Phaser.GameObjects.Components.Transform,
    Phaser.GameObjects.Components.Visible,
    Effects {}
export class MapComponents extends Phaser.GameObjects.GameObject {}

const NAMES = [
  "AlphaSingle",
  "BlendMode",
  "Depth",
  "Mask",
  "PostPipeline",
  "ScrollFactor",
  "Transform",
  "Visible",
];
const components = Reflect.get(Phaser.GameObjects, "Components") as Record<string, object | undefined>;
// As Phaser.Class.mixin does, which not every build exports.
for (const [key, value] of NAMES.flatMap((name) =>
  Object.entries<PropertyDescriptor>({ ...components[name] }),
))
  Object.defineProperty(MapComponents.prototype, key, {
    configurable: true,
    ...(value?.get ? value : { value, writable: true }),
  });
