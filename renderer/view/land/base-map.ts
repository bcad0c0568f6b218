// A venue's own map or air photo, which lies under a real river.
import { createTexture } from "twgl.js";
import { venueFilePath } from "#core/picture/venue-file.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import { loadImage } from "../dom.ts";
import type { Uniforms } from "../gl/program.ts";

/** Holds the picture of whichever real river is shown. */
export class BaseMapLoader {
  /** Undefined until it has loaded, and if it cannot be. The land is then drawn without it. */
  image: HTMLImageElement | undefined;
  #address = "";

  async load(realRiver: RealRiver | undefined): Promise<void> {
    const picture = realRiver?.picture;
    const address = picture ? venueFilePath(picture) : "";
    if (address === this.#address) return;
    this.#address = address;
    this.image = undefined;
    const image = await loadImage(address);
    if (address === this.#address) this.image = image;
  }
}

export class BaseMapTexture {
  #texture: WebGLTexture;
  #loaded: HTMLImageElement | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = this.#create();
  }

  load(image: HTMLImageElement | undefined): void {
    if (image === this.#loaded) return;
    this.#loaded = image;
    this.gl.deleteTexture(this.#texture);
    this.#texture = this.#create(image);
  }

  uniforms(picture: RealRiver["picture"], opacity: number): Uniforms {
    const [origin, ...ends] = picture?.corners ?? [[0, 0]];
    return {
      u_baseMap: this.#texture,
      u_hasBaseMap: Boolean(picture && this.#loaded),
      u_baseMapOpacity: opacity,
      u_baseMapOrigin: origin,
      u_baseMapAxes: picture ? ends.flatMap(([x, y]) => [x - origin[0], y - origin[1]]) : [1, 0, 0, 1],
    };
  }

  #create(image?: HTMLImageElement): WebGLTexture {
    const { gl } = this;
    return createTexture(gl, {
      src: image ?? [0, 0, 0, 0],
      premultiplyAlpha: 1,
      min: gl.LINEAR_MIPMAP_LINEAR,
      wrap: gl.CLAMP_TO_EDGE,
    });
  }
}
