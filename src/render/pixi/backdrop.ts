import { RenderContainer, Texture, TextureSource, type WebGLRenderer } from "pixi.js";

/** What has been drawn so far, for the blend modes that the quad shader works out itself. */
export class Backdrop {
  readonly texture = new Texture({
    source: new TextureSource({ width: 1, height: 1, format: "rgba8unorm" }),
  });
  #opaque = false;

  /** Something to put in the scene at the point where the copy is to be taken. */
  createCopier(): RenderContainer {
    return new RenderContainer({
      label: "Backdrop",
      eventMode: "none",
      render: (renderer) => this.#copy(renderer as WebGLRenderer),
    });
  }

  destroy(): void {
    this.texture.destroy(true);
  }

  #copy({ gl, renderTarget: targets, texture: textures }: WebGLRenderer): void {
    const { source } = this.texture;
    const target = targets.renderTarget;
    const { pixelWidth: width, pixelHeight: height } = target;
    const opaque = target.isRoot && gl.getContextAttributes()?.alpha === false;
    if (this.#opaque && !opaque) source.unload();
    this.#opaque = opaque;
    source.resize(width, height);
    // So that binding it makes its unit the active one.
    textures.unbind(source);
    if (opaque) {
      // Pixi's own copy fails on a canvas with no alpha, which is its default.
      textures.bind(source, 0);
      gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB, 0, 0, width, height, 0);
      return;
    }
    const framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    targets.copyToTexture(target, this.texture, { x: 0, y: 0 }, { width, height }, { x: 0, y: 0 });
    // Copying leaves another framebuffer bound where the target is multisampled.
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  }
}
