export { createWebGLRenderer } from "./renderer.ts";
