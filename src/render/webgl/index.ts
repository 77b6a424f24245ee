export { createWebGLRenderer, type WebGLRendererOptions } from "./renderer.ts";
