import { signal } from "@preact/signals";
import type { MapObject, ObjectLayer } from "tilewright";
import { encodeTemplate, linkTemplate } from "tilewright/project";
import { nameOf } from "../workspace/workspace.ts";
import { takingTurns } from "./in-turn.ts";
import { attempt, tell } from "./messages.ts";
import { refreshListing } from "./open.ts";
import { writeFile } from "./write.ts";
import type { Session } from "./session.ts";

/** An instance of the template that is to be placed, in a map of its own. */
export const chosenTemplate = signal<MapObject>();

const inTurn = takingTurns();

/** Reads a template as its file has it now, and makes it the one that is placed. */
export async function chooseTemplate(session: Session, location: string): Promise<void> {
  const failure = `${nameOf(location)} can't be used.`;
  chosenTemplate.value = await inTurn(() =>
    attempt("Reading the template…", failure, () => readInstance(session, location)),
  );
}

/** Writes a template of an object, which becomes its first instance. Gives whether it did. */
export async function makeTemplate(session: Session, object: MapObject, location: string): Promise<boolean> {
  const { files } = session.document;
  const sample = await attempt("Saving the template…", "The template was not made.", async () => {
    const bytes = encodeTemplate(object, location);
    if (!(await writeFile(files, location, bytes))) return undefined;
    files.workspace.deliver?.(location, bytes);
    await refreshListing();
    return readInstance(session, location);
  });
  if (!sample) return false;
  session.edit("Make a template", () => linkTemplate(object, sample.template!));
  chosenTemplate.value = sample;
  tell(`Saved ${nameOf(location)}. Press V to place more.`);
  return true;
}

async function readInstance({ document: { files } }: Session, location: string): Promise<MapObject> {
  // A template is read as part of a map, so one is made up beside it.
  const layers = [{ type: "objectgroup", objects: [{ template: `./${nameOf(location)}` }] }];
  const user = { type: "map", infinite: true, tilewidth: 1, tileheight: 1, layers };
  const map = await files.load(user, { location: `${location}.tmj`, level: undefined });
  return (map.layers[0] as ObjectLayer).objects[0]!;
}
