import type { Command } from "commander";
import { type MapFlags, openMap, takeMap } from "./map-argument.ts";
import { type LayerSummary, type MapSummary, summarize, type TilesetSummary } from "./summary.ts";
import { printable } from "./terminal.ts";

/** `tilewright info`. */
export function addInfoCommand(program: Command): void {
  const command = program
    .command("info")
    .description("list a map's size, layers, tilesets and objects")
    .option("--json", "print JSON");

  takeMap(command).action(async (location: string, flags: MapFlags & { json?: boolean }) => {
    const summary = summarize(await openMap(location, flags, { decodeImages: false }));
    console.log(
      flags.json ? JSON.stringify(summary, undefined, 2) : describe(summary).map(printable).join("\n"),
    );
  });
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
