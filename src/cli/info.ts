import type { Command } from "commander";
import { inspectArgument, openMap, openWorld, takeMapOrWorld, type WorldFlags } from "./map-argument.ts";
import {
  type LayerSummary,
  type MapSummary,
  summarize,
  summarizeWorld,
  type TilesetSummary,
  type WorldSummary,
} from "./summary.ts";
import { printable, printJson, showProgress } from "./terminal.ts";

const HELP = `
For a map, --json prints one object, and leaves out keys that have no value:
- file, orientation, infinite, width, height, tileWidth, tileHeight, properties
- frame: the x, y, width and height of its picture, in pixels
- layers, back to front and a group before what it holds: id, name, type, depth,
  className, role, visible, opacity, blendMode, elevation, ysort, properties,
  and cells (how many are not empty), objects or image
- tilesets: name, firstgid, file, image, tileCount, tileWidth, tileHeight,
  columns, animatedTiles
- objects: id, name, className, shape, layer, x, y, width, height, properties`;

/** `tilewright info`. */
export function addInfoCommand(program: Command): void {
  const command = program
    .command("info")
    .description("list a map's size, layers, tilesets and objects, or a world's maps")
    .addHelpText("after", HELP)
    .option("--json", "print JSON");

  takeMapOrWorld(command).action(async (location: string, flags: WorldFlags & { json?: boolean }) => {
    const { kind, worlds } = await inspectArgument(location, flags);
    const options = { decodeImages: false };
    const summary =
      kind === "map" || flags.level !== undefined
        ? summarize(await openMap(location, flags, options))
        : await summarizeWorld(await openWorld(location, flags, options), worlds);
    showProgress(undefined);
    const lines = (): string[] => ("maps" in summary ? describeWorld(summary) : describe(summary));
    if (flags.json) printJson(summary);
    else console.log(lines().map(printable).join("\n"));
  });
}

function describeWorld({ file, name, format, worlds = [], frame, maps }: WorldSummary): string[] {
  const others = worlds.filter((each) => each !== name);
  return [
    file ?? "",
    `${format === "ldtk" ? `LDtk world ${name}` : "Tiled world"}; its picture is ${frame.width}x${frame.height} px`,
    ...(others.length > 0 ? [`Other worlds, for --world: ${others.join(", ")}`] : []),
    "",
    `${format === "ldtk" ? "Levels" : "Maps"}, for --level (${maps.length})`,
    ...table(
      maps.map((map) => [
        map.name,
        `at ${map.x}, ${map.y}`,
        `${map.width}x${map.height} px`,
        counted(map.layers, "layer"),
        counted(map.objects, "object"),
        map.depth === 0 ? "" : `depth ${map.depth}`,
      ]),
    ),
  ];
}

function describe(map: MapSummary): string[] {
  const classes = new Map<string, number>();
  for (const { className } of map.objects) classes.set(className, (classes.get(className) ?? 0) + 1);
  const properties = Object.entries(map.properties);
  const size = map.infinite ? "infinite" : `${map.width}x${map.height} cells`;
  const section = (title: string, total: number, rows: string[][]): string[] => [
    "",
    `${title} (${total})`,
    ...table(rows),
  ];

  return [
    map.file ?? "",
    `${map.orientation}, ${size}, tiles of ${map.tileWidth}x${map.tileHeight} px; its picture is ${map.frame.width}x${map.frame.height} px`,
    ...section("Layers, back to front", map.layers.length, map.layers.map(layerRow)),
    ...section("Tilesets", map.tilesets.length, map.tilesets.map(tilesetRow)),
    ...section(
      "Objects",
      map.objects.length,
      Array.from(classes, ([name, total]) => [name || "(no class)", String(total)]),
    ),
    ...(properties.length > 0
      ? section(
          "Properties",
          properties.length,
          properties.map(([name, value]) => [name, JSON.stringify(value)]),
        )
      : []),
  ];
}

function layerRow(layer: LayerSummary): string[] {
  const holds =
    layer.cells === undefined
      ? layer.objects === undefined
        ? (layer.image ?? "")
        : counted(layer.objects, "object")
      : counted(layer.cells, "cell");
  const notes = [
    layer.role && `role ${layer.role}`,
    layer.elevation && `elevation ${layer.elevation}`,
    layer.ysort && "ysort",
    !layer.visible && "hidden",
    layer.opacity !== 1 && `opacity ${layer.opacity}`,
    layer.blendMode !== "normal" && layer.blendMode,
  ];
  return [
    "  ".repeat(layer.depth) + (layer.name || "(unnamed)"),
    layer.type,
    holds,
    notes.filter(Boolean).join(", "),
  ];
}

function tilesetRow(tileset: TilesetSummary): string[] {
  const animated = tileset.animatedTiles > 0 ? `, ${tileset.animatedTiles} animated` : "";
  const tiles = `${counted(tileset.tileCount, "tile")} of ${tileset.image ? "" : "up to "}${tileset.tileWidth}x${tileset.tileHeight}${animated}`;
  return [
    tileset.name || "(unnamed)",
    `firstgid ${tileset.firstgid}`,
    tiles,
    tileset.image ?? "image collection",
  ];
}

function counted(total: number, noun: string): string {
  return `${total} ${noun}${total === 1 ? "" : "s"}`;
}

function table(rows: readonly string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, Math.min(40, row[column]!.length)), 0),
  );
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ")}`.trimEnd(),
  );
}
