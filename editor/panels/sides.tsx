import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Tabs } from "../controls/tabs.tsx";
import { StampPanel } from "../stamps/stamp-panel.tsx";
import { workspace } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { SIDE_PANELS, sidePanel } from "../state/side-panel.ts";
import { TilesetPanel } from "../tilesets/tileset-panel.tsx";
import { terrain } from "../tools/paint.ts";
import { placeTemplate, placeTile } from "../tools/place-objects.ts";
import { stampTool } from "../tools/stamp.ts";
import { tool } from "../tools/toolbox.ts";
import { wantsArranging } from "../world/arrange.ts";
import { WorldPanel } from "../world/world-panel.tsx";
import { Inspector } from "./inspector.tsx";
import { LayerList } from "./layer-list.tsx";
import { MapList } from "./map-list.tsx";
import { ObjectList } from "./object-list.tsx";
import { ProblemList } from "./problem-list.tsx";
import { TemplateList } from "./template-list.tsx";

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
      <SideTabs session={session} />
    </>
  );
}

function SideTabs({ session }: { session: Session }): JSX.Element {
  const [tab, used] = [sidePanel.value, tool.value];
  const shownFor = useRef(used);
  useLayoutEffect(() => {
    if (shownFor.current === used) return;
    shownFor.current = used;
    wantsArranging.value = false;
    // These tools are of no use until something has been chosen for them.
    if ([terrain, placeTile, placeTemplate, stampTool].includes(used)) sidePanel.value = "Tiles";
  }, [used]);
  const Panel = {
    Tiles: used === placeTemplate ? TemplateList : used === stampTool ? StampPanel : TilesetPanel,
    Objects: ObjectList,
    World: WorldPanel,
    Problems: ProblemList,
  }[tab];
  return (
    <section class="side-tabs">
      <Tabs label="Panel" names={SIDE_PANELS} value={tab} onChange={(name) => (sidePanel.value = name)} />
      <div role="tabpanel" aria-label={`${tab} panel`}>
        <Panel session={session} />
      </div>
    </section>
  );
}
