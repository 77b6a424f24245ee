import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { redo, undo } from "../commands/edit.ts";
import { saveMap } from "../commands/file.tsx";
import { MENUS, shortcuts } from "../commands/menus.tsx";
import { play } from "../commands/view.ts";
import { Select } from "../controls/fields.tsx";
import { Menu } from "../controls/menu.tsx";
import logo from "../icon.svg";
import { playing, playMode, session } from "../state/app.ts";
import { CommandButton } from "./command-button.tsx";

export function TopBar(): JSX.Element {
  const shown = session.value;
  const Icon = playing.value ? Square : Play;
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
        <span>{shown?.document.title ?? "Tilewright"}</span>
        {shown?.document.unsaved.value && <small class="unsaved">Unsaved</small>}
      </h1>
      <div class="end">
        <CommandButton command={shortcuts} />
        <Select
          label="How to play"
          value={playMode.value}
          onChange={(mode) => (playMode.value = mode)}
          choices={[
            ["top-down", "Top-down"],
            ["platformer", "Platformer"],
          ]}
        />
        <button
          type="button"
          class="primary"
          title="Walk in the map (G)"
          disabled={!shown}
          onClick={() => play.run()}
        >
          <Icon size={14} aria-hidden="true" fill="currentColor" />
          {playing.value ? "Stop" : "Play"}
        </button>
      </div>
    </header>
  );
}
