import type { JSX } from "preact";
import { workspace } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { TilesetPanel } from "../tilesets/tileset-panel.tsx";
import { Inspector } from "./inspector.tsx";
import { LayerList } from "./layer-list.tsx";
import { MapList } from "./map-list.tsx";

/** The panels to the left of the map. */
export function LeftPanels({ session }: { session: Session | undefined }): JSX.Element {
  return (
    <>
      {workspace.value && <MapList />}
      {session && <Inspector key={session} session={session} />}
    </>
  );
}

/** The panels to the right of the map. */
export function RightPanels({ session }: { session: Session }): JSX.Element {
  return (
    <>
      <LayerList session={session} />
      <TilesetPanel session={session} />
    </>
  );
}
