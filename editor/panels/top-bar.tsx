import type { JSX } from "preact";
import { redo, undo } from "../commands/edit.ts";
import { saveMap } from "../commands/file.tsx";
import { MENUS, shortcuts } from "../commands/menus.tsx";
import { Menu } from "../controls/menu.tsx";
import logo from "../icon.svg";
import { PlayControls } from "../play/play-controls.tsx";
import { playing, session } from "../state/app.ts";
import { CommandButton } from "./command-button.tsx";

export function TopBar(): JSX.Element {
  const shown = session.value;
  return (
    <header class="top-bar">
      <img src={logo} alt="Tilewright" width="22" height="22" />
      <nav aria-label="Menus" inert={playing.value}>
        {Object.entries(MENUS).map(([label, groups]) => (
          <Menu label={label} groups={groups} />
        ))}
        <span class="rule" />
        {[saveMap, undo, redo].map((command) => (
          <CommandButton command={command} />
        ))}
      </nav>
      <h1>
        <span title={shown?.document.title}>{shown?.document.title ?? "Tilewright"}</span>
        {shown?.document.unsaved.value && <small class="unsaved">Unsaved</small>}
      </h1>
      <div class="end">
        <CommandButton command={shortcuts} />
        <PlayControls session={shown} />
      </div>
    </header>
  );
}
