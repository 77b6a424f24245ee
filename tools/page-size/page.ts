import { Camera, loadMap } from "tilewright";
import { createWebGLRenderer } from "tilewright/webgl";

const map = await loadMap("files/map.tmj");
const renderer = createWebGLRenderer(document.body.appendChild(document.createElement("canvas")));
renderer.draw(map, new Camera({ width: 64, height: 64 }));
document.title = `${renderer.stats.chunks} drawn`;
