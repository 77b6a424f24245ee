import { writeFileSync } from "node:fs";
import { inExamples, writePng } from "../kit/files.ts";
import { folkSheet } from "../kit/hero.ts";
import { RAMPS } from "../kit/palette.ts";
import { FRAMES, type Pixels, TILE } from "../kit/pixels.ts";
import { Sheet } from "../kit/sheet.ts";
import { INN, paintInn } from "./inn.ts";
import { TOWN } from "./layout.ts";
import { formatMap, type Layer } from "./map-file.ts";
import { paintNight, writeNight } from "./night.ts";
import { OPEN_CHEST } from "./props.ts";
import {
  cells,
  type Floor,
  LAYER_NAMES,
  obstacleAt,
  paintScene,
  paintTerrain,
  type Blueprint,
  type Scene,
} from "./scene.ts";
import { dayStory, INN_STORY, nightStory } from "./story.ts";

const { blossom, oak, plaster, plum, red, stone, straw, teal, wood } = RAMPS;
const SEEN_OVER = { role: "collision", opaque: false };

/** Writes the town by day and by night, the inn, their sheet and the townsfolk. */
export async function makeTown(): Promise<void> {
  const sheet = new Sheet();
  const cut = (blueprint: Blueprint, frames: Pixels[]): number[] =>
    cells(blueprint).map(([column, row]) =>
      sheet.add(frames.map((frame) => frame.crop(column * TILE, row * TILE))),
    );
  const build = (blueprint: Blueprint, floor: Floor): { scenes: Scene[]; layers: Layer[] } => {
    const scenes = Array.from({ length: FRAMES }, (_, frame) => paintScene(blueprint, floor, frame));
    const layers: Layer[] = LAYER_NAMES.map((name) => ({
      name,
      data: cut(
        blueprint,
        scenes.map((scene) => scene[name]),
      ),
    }));
    const obstacles = cells(blueprint).map(([column, row]) => obstacleAt(blueprint, column, row));
    const marksOf = (kind: string): number[] => obstacles.map((each) => Number(each === kind));
    for (const [name, kind] of [
      ["River", "water"],
      ["Low things", "low"],
    ] as const)
      if (obstacles.includes(kind))
        layers.push({ name, visible: false, properties: SEEN_OVER, data: marksOf(kind) });
    return { scenes, layers: [...layers, { name: "Collision", visible: false, data: marksOf("wall") }] };
  };

  const town = build(TOWN, paintTerrain);
  const inn = build(INN, paintInn);
  const openChest = sheet.add([...OPEN_CHEST.frames]);
  const { glow, lights } = paintNight(town.scenes[0]!);
  const still = (picture: Pixels): number[] => cut(TOWN, Array<Pixels>(FRAMES).fill(picture));
  const glowing = { Objects: still(glow.Objects), Overhead: still(glow.Overhead) };
  const write = (name: string, blueprint: Blueprint, layers: Layer[], cellData: object): void => {
    const told = layers.map((layer) => (layer.name === "Objects" ? { ...layer, cellData } : layer));
    writeFileSync(
      inExamples(`town/${name}.json`),
      formatMap(blueprint, "village.png", sheet.animations, told),
    );
  };
  write("town", TOWN, town.layers, dayStory(openChest));
  write("inn", INN, inn.layers, INN_STORY);
  writePng("town/village.png", sheet.toPicture());
  await writeNight(glowing, lights, nightStory(openChest));
  writePng(
    "town/folk.png",
    folkSheet([
      [stone, plum, straw],
      [wood, red, plaster],
      [straw, oak, wood],
      [blossom, teal, straw],
    ]),
  );
}
