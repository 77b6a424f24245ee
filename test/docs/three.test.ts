import { expect, test } from "vitest";
import { programsIn } from "./programs.ts";
import { openProgram } from "./project.ts";

const [[, program]] = programsIn(
  "docs/three.md",
  `import * as tilewright from "tilewright";
Object.assign(globalThis, { THREE, tilewright, createWebGLRenderer, MapPlane, createFloors, three, renderer, scene, eye });
`,
);

/** Runs in the page. Draws maps from straight above, by the guide's planes and on a plain canvas. */
async function compareFromAbove() {
  const { Camera, loadMap, TileLayer, TileMap, Tileset } = tilewright;
  three.setAnimationLoop(null);
  const sheet = new OffscreenCanvas(64, 16).getContext("2d");
  ["#c86432", "#3296c880", "#e0e04020", "#102030"].forEach((color, index) => {
    sheet.fillStyle = color;
    sheet.fillRect(index * 16, 0, 16, 12);
  });
  const tilesets = [new Tileset({ image: sheet.canvas, tileWidth: 16 })];
  const glass = TileMap.fromRows(
    [
      [1, 2, 3, 4],
      [2, 0, 1, 2],
    ],
    { tilesets },
  );
  glass.addLayer(new TileLayer("Over", { blendMode: "difference" })).set(2, 1, 2);
  Object.assign(glass, { x: 48, y: -32 });

  const read = (gl) => {
    const pixels = new Uint8Array(gl.canvas.width * gl.canvas.height * 4);
    gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  };
  const plain = document.createElement("canvas");
  const plainRenderer = createWebGLRenderer(plain);
  const town = await loadMap("town.json");
  const cases = [
    [town, "#000000"],
    [glass, "#000000"],
    [glass, "#80c0ff"],
    [glass, "#80c0ff", "lit"],
  ];
  return cases.map(([map, background, lit]) => {
    const camera = new Camera({ width: 1, height: 1 });
    const { width, height } = camera.boundsOf(map);
    camera.resize(width, height);
    camera.centerOn(map);
    plainRenderer.draw(map, camera, { time: 0, background });
    const expected = read(plain.getContext("webgl2"));

    const above = new THREE.OrthographicCamera(-width / 2, width / 2, height / 2, -height / 2, 1, 200);
    above.position.set(camera.x, 100, camera.y);
    above.rotation.x = -Math.PI / 2;
    const plane = new MapPlane(map);
    if (lit) {
      const { map: texture, transparent, alphaTest, onBeforeCompile } = plane.material;
      plane.material = new THREE.MeshLambertMaterial({ map: texture, transparent, alphaTest });
      plane.material.onBeforeCompile = onBeforeCompile;
      // This much light changes no colour.
      plane.add(new THREE.AmbientLight("#ffffff", Math.PI));
    }
    three.setSize(width, height);
    three.setClearColor(background);
    // Twice, so that each library has drawn after the other.
    for (let frame = 0; frame < 2; frame++) {
      plane.draw(three, renderer, 0);
      three.render(plane, above);
    }
    const found = read(three.getContext());
    plane.dispose();
    return {
      levels: new Set(expected).size,
      off: found.reduce((most, level, at) => Math.max(most, Math.abs(level - expected[at])), 0),
    };
  });
}

/** Runs in the page. Looks at a bridge from the south at 45 degrees, with a box under it and a box on it. */
function lookAtBridge() {
  const { TileLayer, TileMap, Tileset } = tilewright;
  const sheet = new OffscreenCanvas(32, 16).getContext("2d");
  ["#208040", "#a06020"].forEach((color, index) => {
    sheet.fillStyle = color;
    sheet.fillRect(index * 16, 0, 16, 16);
  });
  const tilesets = [new Tileset({ image: sheet.canvas, tileWidth: 16 })];
  const map = TileMap.fromArray(Array(64).fill(1), { width: 8, tilesets });
  const bridge = map.addLayer(new TileLayer("Bridge"));
  bridge.fill(2, { col: 0, row: 4, width: 8, height: 1 });
  bridge.elevation = 32;

  const floors = createFloors(map);
  const world = new THREE.Scene().add(...floors);
  for (const [x, y, z] of [
    [24, 2, 42],
    [64, 34, 72],
    [104, 2, 104],
  ]) {
    const box = new THREE.Mesh(
      new THREE.BoxGeometry(4, 4, 4),
      new THREE.MeshBasicMaterial({ color: "#0000ff" }),
    );
    box.position.set(x, y, z);
    world.add(box);
  }
  const view = new THREE.OrthographicCamera(-64, 64, 64, -64, 1, 500);
  view.position.set(64, 150, 214);
  view.lookAt(64, 0, 64);
  three.setSize(256, 256);
  for (const floor of floors) floor.draw(three, renderer, 0);
  three.render(world, view);
  const gl = three.getContext();
  const at = (...point) => {
    const { x, y } = new THREE.Vector3(...point).project(view);
    const pixel = new Uint8Array(4);
    gl.readPixels((x + 1) * 128, (y + 1) * 128, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return `#${[...pixel.subarray(0, 3)].map((level) => level.toString(16).padStart(2, "0")).join("")}`;
  };
  return {
    deck: at(90, 32, 72),
    groundUnderIt: at(90, 0, 72),
    boxBehindIt: at(24, 2, 42),
    boxOnIt: at(64, 34, 72),
    boxInTheOpen: at(104, 2, 104),
  };
}

test("the three.js guide gives the plain canvas's colours, and puts raised layers at their heights", async () => {
  const { page, faults } = await openProgram(program);
  for (const { levels, off } of await page.evaluate(compareFromAbove)) {
    expect(levels).toBeGreaterThan(10);
    expect(off).toBeLessThanOrEqual(1);
  }
  expect(await page.evaluate(lookAtBridge)).toEqual({
    deck: "#a06020",
    groundUnderIt: "#208040",
    boxBehindIt: "#a06020",
    boxOnIt: "#0000ff",
    boxInTheOpen: "#0000ff",
  });
  expect(faults).toEqual([]);
});
