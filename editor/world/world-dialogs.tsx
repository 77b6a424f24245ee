import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { loadMap, type Point, type Rect } from "tilewright";
import { isWorldName } from "tilewright/formats";
import { Dialog } from "../controls/dialog.tsx";
import { Row, Select } from "../controls/fields.tsx";
import { NewFileField, useNewFile } from "../dialogs/new-file.tsx";
import { listing } from "../state/app.ts";
import { attempt } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { arrange, makeWorld, rectAt } from "./arrange.ts";
import { mapAt } from "./neighbour-maps.ts";
import type { WorldPlace } from "./world-files.ts";

const SIDES = { Right: [1, 0], Left: [-1, 0], Below: [0, 1], Above: [0, -1] } as const;

/** Makes a `.world` that holds the map of a session. */
export function NewWorldDialog({ session }: { session: Session }): JSX.Element {
  const file = useNewFile(session, "world", ["world"]);
  return (
    <Dialog
      title="New world"
      action="Create"
      disabled={!file.location}
      onSubmit={() => makeWorld(session, file.location!)}
    >
      <NewFileField file={file} />
      <p class="note">It starts with {session.document.title}.</p>
    </Dialog>
  );
}

/** Adds a map to a world, at the first free place on one side of the map that is shown. */
export function AddToWorldDialog({ session, place }: { session: Session; place: WorldPlace }): JSX.Element {
  const { file, layout, entry } = place;
  const { workspace } = file;
  const held = new Set(layout.entries.map(({ location }) => location));
  const others = listing.value.map.filter((path) => !isWorldName(path) && !held.has(workspace.root + path));
  const [path, setPath] = useState(others[0] ?? "");
  const [side, setSide] = useState<keyof typeof SIDES>("Right");

  const add = async (): Promise<boolean> => {
    const location = workspace.root + path;
    const read = async (each: string): Promise<Uint8Array> =>
      (await workspace.read(each, { location })).bytes;
    const map =
      mapAt({ ...place, entry: { ...entry, location } }) ??
      (await attempt("Reading the map…", `${path} can't be added.`, () =>
        loadMap(location, { read, decodeImages: false, onWarning() {} }),
      ));
    if (!map) return false;
    const taken = layout.entries.map((each) => {
      const known = mapAt({ ...place, entry: each });
      return known ? rectAt(each, known) : each;
    });
    const at = freePlace(rectAt(entry, map), SIDES[side], taken);
    return arrange(session, file.location, { map: location, to: rectAt(at, map) });
  };
  return (
    <Dialog title="Add a map to the world" action="Add" disabled={!path} onSubmit={add}>
      {path ? (
        <>
          <Row caption="Map">
            <Select label="Map to add" value={path} onChange={setPath} choices={others} />
          </Row>
          <Row caption="Side">
            <Select
              label="Side"
              value={side}
              onChange={setSide}
              choices={Object.keys(SIDES) as (typeof side)[]}
            />
          </Row>
        </>
      ) : (
        <p>Every map here is in this world already. Make another with New map.</p>
      )}
    </Dialog>
  );
}

/** Slides a rectangle one way until it overlaps none of the others. */
function freePlace(start: Rect, [dx, dy]: readonly [number, number], taken: readonly Rect[]): Point {
  const { width, height } = start;
  let { x, y } = start;
  const reached = (rect: Rect): number =>
    dx * (rect.x + (dx < 0 ? rect.width : 0)) + dy * (rect.y + (dy < 0 ? rect.height : 0));
  for (const other of taken.toSorted((a, b) => reached(a) - reached(b))) {
    if (
      x >= other.x + other.width ||
      other.x >= x + width ||
      y >= other.y + other.height ||
      other.y >= y + height
    )
      continue;
    if (dx) x = dx > 0 ? other.x + other.width : other.x - width;
    else y = dy > 0 ? other.y + other.height : other.y - height;
  }
  return { x, y };
}
