import { findObject, type TileMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { Lighting } from "tilewright/light";
import type { ProblemSubject } from "tilewright/project";

/** The lights whose properties can't be read, in the words that a game would be warned with. */
export function lightProblemsOf(map: TileMap): { text: string; subject: ProblemSubject }[] {
  const texts: string[] = [];
  const collision = createCollision(map, { onWarning() {} });
  // To light any one cell, it reads them all.
  new Lighting(collision, { onWarning: ({ message }) => texts.push(message) }).brightnessAt(0, 0);
  return texts.map((text) => ({ text, subject: subjectOf(map, text) ?? map }));
}

function subjectOf(map: TileMap, text: string): ProblemSubject | undefined {
  const [, kind, id] = /The light of (object|tile) (\d+) /.exec(text) ?? [];
  if (kind === "object") return findObject(map, { id: Number(id) })?.source;
  return map.tilesets
    .find(({ tileset }) => text.includes(`of tileset ${JSON.stringify(tileset.name)}`))
    ?.tileset.tiles.get(Number(id));
}
