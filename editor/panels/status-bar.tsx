import { TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { actualSize, fitMap, zoomIn, zoomOut } from "../commands/view.ts";
import { Dialog } from "../controls/dialog.tsx";
import { HourControl } from "../light/hour-control.tsx";
import { busy, dialog, playing, playMode, position, shorten } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { tool } from "../tools/toolbox.ts";
import { CommandButton } from "./command-button.tsx";

const PLAY_HINTS = {
  "top-down": "Arrows or WASD walk. Escape goes back to editing.",
  platformer:
    "Arrows or WASD run and climb, Space jumps, and Down drops through. Escape goes back to editing.",
};

export function StatusBar({ session }: { session: Session }): JSX.Element {
  const warnings = [...session.document.files.warnings];
  const list = (
    <Dialog title={`Warnings of ${session.document.title}`}>
      <ul class="warnings">
        {warnings.map((warning) => (
          <li>{shorten(warning)}</li>
        ))}
      </ul>
    </Dialog>
  );
  const hint = busy.value ?? (playing.value ? PLAY_HINTS[playMode.value] : tool.value.hint);
  return (
    <footer class="status-bar">
      <p title={hint}>{hint}</p>
      {warnings.length > 0 && (
        <button type="button" class="plain warning" onClick={() => (dialog.value = list)}>
          <TriangleAlert size={14} aria-hidden="true" />
          {warnings.length} warning{warnings.length > 1 && "s"}
        </button>
      )}
      <output aria-label="Cell" aria-live="off">
        {position}
      </output>
      <HourControl />
      <CommandButton command={zoomOut} />
      <Zoom session={session} />
      <CommandButton command={zoomIn} />
      <CommandButton command={fitMap} />
    </footer>
  );
}

function Zoom({ session }: { session: Session }): JSX.Element {
  const camera = session.watchCamera();
  return (
    <button type="button" class="plain zoom" title="Actual size" onClick={() => actualSize.run()}>
      {Number((camera.zoom * 100).toFixed(camera.zoom < 0.1 ? 1 : 0))}%
    </button>
  );
}
