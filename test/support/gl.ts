import { onTestFinished } from "vitest";
import { makeCanvas } from "./canvas.ts";

/** A WebGL2 context that lasts until the end of the test. */
export function openContext(width, height, attributes) {
  const gl = makeCanvas(width, height).getContext("webgl2", attributes);
  const loss = gl.getExtension("WEBGL_lose_context");
  onTestFinished(() => loss.loseContext());
  return { gl, loss };
}

const KINDS = ["Buffer", "Texture", "Framebuffer", "Program", "Shader", "Sampler", "VertexArray"];

/** Watches a real context. Returns a function that counts the objects made since and not yet deleted. */
export function watchObjects(gl) {
  const alive = new Set();
  for (const kind of KINDS.filter((each) => `create${each}` in gl)) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = (...args) => {
      const made = create(...args);
      alive.add(made);
      return made;
    };
    gl[`delete${kind}`] = (object) => {
      alive.delete(object);
      remove(object);
    };
  }
  return () => alive.size;
}

/** Watches a real context. Returns a function that runs some code, and counts its draw calls. */
export function watchDrawCalls(gl) {
  let calls = 0;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = gl[name].bind(gl);
    gl[name] = (...args) => {
      calls++;
      draw(...args);
    };
  }
  return (run) => {
    calls = 0;
    run();
    return calls;
  };
}
