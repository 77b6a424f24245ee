import { Download, Move, Undo2, X } from "lucide-preact";
import type { JSX } from "preact";
import { isWorldName } from "tilewright/formats";
import { footprintOf } from "tilewright/project";
import { IconButton } from "../controls/button.tsx";
import { NumberInput, Row, Select } from "../controls/fields.tsx";
import { LongList } from "../panels/long-list.tsx";
import { dialog, shorten } from "../state/app.ts";
import { attempt } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { nameOf } from "../workspace/workspace.ts";
import {
  arrange,
  arranging,
  moveShown,
  rectAt,
  undoArranging,
  wantsArranging,
  whyFixed,
  worldUndos,
} from "./arrange.ts";
import { faultAt } from "./neighbour-maps.ts";
import { goToPlace } from "./surroundings.ts";
import { AddToWorldDialog, NewWorldDialog } from "./world-dialogs.tsx";
import { placesOfShown, preferredPlace, shownPlace, worldFiles, type WorldPlace } from "./world-files.ts";

/** The world of the map that is shown: its maps, and the means to arrange them. */
export function WorldPanel({ session }: { session: Session }): JSX.Element {
  const place = shownPlace.value;
  return (
    <div class="side-panel world">
      {place ? <World session={session} place={place} /> : <NoWorld session={session} />}
      {worldFiles.value.map(
        ({ fault, location }) =>
          fault && (
            <p class="note warning">
              {nameOf(location)} can't be read. {fault}
            </p>
          ),
      )}
    </div>
  );
}

function NoWorld({ session }: { session: Session }): JSX.Element {
  const { location } = session.document.files.ref;
  if (isWorldName(location)) return <p class="empty">Reading the project…</p>;
  return (
    <div class="empty">
      <p>This map is in no world. A world lays maps side by side.</p>
      <button
        type="button"
        class="primary"
        onClick={() => (dialog.value = <NewWorldDialog session={session} />)}
      >
        New world…
      </button>
      {worldFiles.value.map(({ location: world, layouts: [layout] }) => {
        if (!layout || whyFixed(layout)) return undefined;
        const last = layout.entries.reduce((a, b) => (b.x + b.width > a.x + a.width ? b : a));
        const at = { x: last.x + (last.width || footprintOf(session.map).cells.width), y: last.y };
        const add = (): void => void arrange(session, world, { map: location, to: rectAt(at, session.map) });
        return (
          <button type="button" onClick={add}>
            <span class="name">Add to {shorten(world)}</span>
          </button>
        );
      })}
    </div>
  );
}

function World({ session, place }: { session: Session; place: WorldPlace }): JSX.Element {
  const { file, layout, entry } = place;
  const { location: world, workspace } = file;
  const fixed = whyFixed(layout);
  const worlds = [...new Set(placesOfShown.value.map((each) => each.file.location))];
  const download = (): void =>
    void attempt("Reading…", "The world can't be read.", async () =>
      workspace.deliver!(world, (await workspace.read(world, { location: world })).bytes),
    );
  return (
    <>
      <div class="search">
        {worlds.length > 1 ? (
          <Select
            label="World"
            value={world}
            onChange={(chosen) => (preferredPlace.value = { world: chosen })}
            choices={worlds.map((each) => [each, shorten(each)] as const)}
          />
        ) : (
          <span class="name" title={shorten(world)}>
            {nameOf(world)} {layout.worldCount > 1 && <small>{layout.name}</small>}
          </span>
        )}
        {!fixed && (
          <>
            {workspace.deliver && (
              <IconButton icon={Download} label="Download the world" onClick={download} />
            )}
            <IconButton
              icon={Undo2}
              label="Undo in the world"
              disabled={!worldUndos.value.some((each) => each.world === world)}
              onClick={() => void undoArranging(session, world)}
            />
            <button
              type="button"
              class={arranging.value ? "primary" : ""}
              aria-pressed={arranging.value}
              onClick={() => (wantsArranging.value = !arranging.peek())}
            >
              <Move size={14} aria-hidden="true" />
              Arrange
            </button>
          </>
        )}
      </div>
      {fixed && <p class="note">{fixed}</p>}
      {arranging.value && (
        <p class="note">Drag a map to move it; Ctrl frees it from the grid. Each move is saved at once.</p>
      )}
      {!fixed && (
        <Row caption="This map">
          <NumberInput
            label="x in the world"
            whole
            value={entry.x}
            onChange={(x) => void moveShown(session, { x })}
          />
          <NumberInput
            label="y in the world"
            whole
            value={entry.y}
            onChange={(y) => void moveShown(session, { y })}
          />
        </Row>
      )}
      <LongList
        label="Maps of the world"
        items={layout.entries}
        rowHeight={26}
        current={entry}
        onChoose={(chosen) => void goToPlace({ ...place, entry: chosen })}
      >
        {(each) => {
          const fault = faultAt({ ...place, entry: each });
          const remove = (): void => void arrange(session, world, { map: each.location, from: each });
          return (
            <>
              <span class={fault ? "name warning" : "name"} title={fault ?? each.name}>
                {each.name}
              </span>
              <small>
                {each.x}, {each.y}
              </small>
              {!fixed && (
                <span
                  onClick={(event) => event.stopPropagation()}
                  onKeyDown={(event) => event.key === "Enter" && event.stopPropagation()}
                >
                  <IconButton icon={X} label={`Take ${each.name} out of the world`} onClick={remove} />
                </span>
              )}
            </>
          );
        }}
      </LongList>
      {layout.placedBy !== "ldtk" && (
        <footer>
          {!fixed && (
            <button
              type="button"
              onClick={() => (dialog.value = <AddToWorldDialog session={session} place={place} />)}
            >
              Add a map…
            </button>
          )}
          <button type="button" onClick={() => (dialog.value = <NewWorldDialog session={session} />)}>
            New world…
          </button>
        </footer>
      )}
    </>
  );
}
