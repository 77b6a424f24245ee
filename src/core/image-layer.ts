import { type ImagePixels, type MapImage, replacementImage } from "./image.ts";
import { LayerBase, type LayerOptions } from "./layer.ts";
import { watchFields } from "./watched.ts";

/** How to make an {@link ImageLayer}. */
export interface ImageLayerOptions extends LayerOptions, Partial<Pick<ImageLayer, "repeatX" | "repeatY">> {
  /** Its picture, already loaded. */
  image?: ImagePixels | MapImage | undefined;
}

/** A layer that shows one image, with its top-left corner at the layer's offset. */
export class ImageLayer extends LayerBase {
  /** Tells this kind of layer from the others. */
  readonly type = "image";
  /** Whether the image repeats without end to the left and right. */
  declare repeatX: boolean;
  /** Whether the image repeats without end up and down. */
  declare repeatY: boolean;
  /** Its picture, if it has one; see {@link setImage}. */
  declare readonly image: MapImage | undefined;

  static {
    watchFields(this.prototype, { image: undefined, repeatX: false, repeatY: false });
  }

  constructor(name: string, { image, ...options }: ImageLayerOptions = {}) {
    super(name, options);
    this.setImage(image);
  }

  /** Swaps its picture. */
  setImage(image: ImagePixels | MapImage | undefined): void {
    Object.assign(this, { image: image && replacementImage(image, this.image) });
  }

  /** @internal Gives it the picture that its file means, which is no edit. */
  repairImage(image: MapImage): void {
    this.fields[Object.keys(this.defaults).indexOf("image")] = image;
  }
}
