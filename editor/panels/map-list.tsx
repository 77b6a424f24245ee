import { ChevronDown, ChevronRight, Map as MapIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isWorldName } from "tilewright/formats";
import { newMap } from "../commands/file.tsx";
import { TextInput } from "../controls/fields.tsx";
import { mapDocumentOf } from "../project/documents.ts";
import { leftBehind } from "../project/left-drafts.ts";
import { isSameMap, listing, session, sessions, workspace } from "../state/app.ts";
import { messageOf, tell } from "../state/messages.ts";
import { lookAgain, type NamedMapRef, membersOf, open } from "../state/open.ts";
import { folderOf, type MapRef, nameOf } from "../workspace/workspace.ts";
import { CommandButton } from "./command-button.tsx";
import { OpenButtons } from "./open-buttons.tsx";

/** With more maps than this, there is a box to find one. */
const FEW = 8;

export function MapList(): JSX.Element {
  const [filter, setFilter] = useState("");
  const { root } = workspace.value!;
  // A map whose file has gone is still listed while there is work in it.
  const working = [
    ...sessions.value.map(({ document: { files } }) => files.ref),
    ...leftBehind.value.map(({ map }) => map),
  ];
  const paths = [
    ...new Set([
      ...listing.value.map,
      ...working
        .filter(({ location }) => location.startsWith(root))
        .map(({ location }) => location.slice(root.length)),
    ]),
  ];
  const found = paths.filter((path) => path.toLowerCase().includes(filter.toLowerCase()));
  return (
    <section class="maps" aria-label="Maps" onPointerEnter={lookAgain} onFocusIn={lookAgain}>
      <header>
        <h2 title={root}>Maps</h2>
        <OpenButtons compact />
        <CommandButton command={newMap} />
      </header>
      {paths.length > FEW && (
        <TextInput label="Find a map" placeholder="Find a map" live value={filter} onChange={setFilter} />
      )}
      <ul>
        {found.map((path) =>
          isWorldName(path) ? (
            <Group key={path} path={path} location={root + path} />
          ) : (
            <Entry key={path} name={path} mapRef={{ location: root + path }} />
          ),
        )}
      </ul>
      {found.length === 0 && <p class="empty">{filter ? "No map has that name." : "No maps here yet."}</p>}
    </section>
  );
}

function Name({ path }: { path: string }): JSX.Element {
  return (
    <span class="name">
      {nameOf(path)} <small>{folderOf(path)}</small>
    </span>
  );
}

function Entry({ name, mapRef }: { name: string; mapRef: MapRef }): JSX.Element {
  const isUnsaved =
    mapDocumentOf(mapRef)?.unsaved.value || leftBehind.value.some(({ map }) => isSameMap(map, mapRef));
  const isShown = session.value !== undefined && isSameMap(session.value.document.files.ref, mapRef);
  return (
    <li>
      <button type="button" title={name} aria-current={isShown} onClick={() => void open(mapRef)}>
        <MapIcon size={14} aria-hidden="true" />
        <Name path={name} />
        {isUnsaved && <span class="dot" role="img" aria-label="unsaved" title="Has unsaved edits" />}
      </button>
    </li>
  );
}

function Group({ path, location }: { path: string; location: string }): JSX.Element {
  const [expanded, setExpanded] = useState(false);
  const [members, setMembers] = useState<NamedMapRef[]>([]);
  const holdsShown = session.value?.document.files.ref.location === location;
  useEffect(() => setExpanded(expanded || holdsShown), [holdsShown]);
  useEffect(() => {
    if (expanded)
      membersOf(location).then(setMembers, (error: unknown) =>
        tell(`${path} can't be opened. ${messageOf(error)}`, "error"),
      );
  }, [expanded]);
  const Chevron = expanded ? ChevronDown : ChevronRight;
  return (
    <li>
      <button type="button" title={path} aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
        <Chevron size={14} aria-hidden="true" />
        <Name path={path} />
      </button>
      {expanded && (
        <ul>
          {members.map((member) => (
            <Entry name={member.name} mapRef={member} />
          ))}
        </ul>
      )}
    </li>
  );
}
