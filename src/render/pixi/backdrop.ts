import { RenderContainer, type Renderer, Texture, TextureSource } from "pixi.js";

/** What has been drawn so far, for the blend modes that the quad shader works out itself. */
export class Backdrop {
  readonly texture = new Texture({
    source: new TextureSource({ width: 1, height: 1, format: "rgba8unorm" }),
  });

  /** Something to put in the scene at the point where the copy is to be taken. */
  createCopier(): RenderContainer {
    return new RenderContainer({
      label: "Backdrop",
      eventMode: "none",
      render: (renderer) => this.#copy(renderer),
    });
  }

  destroy(): void {
    this.texture.destroy(true);
  }

  #copy({ renderTarget: targets }: Renderer): void {
    const target = targets.renderTarget;
    const size = { width: target.pixelWidth, height: target.pixelHeight };
    this.texture.source.resize(size.width, size.height);
    targets.copyToTexture(target, this.texture, { x: 0, y: 0 }, size, { x: 0, y: 0 });
    // Copying leaves another framebuffer bound where the target is multisampled.
    targets.adaptor.startRenderPass(target, false, undefined, targets.viewport);
  }
}
