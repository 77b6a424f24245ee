import { type LucideIcon, SquaresIntersect, SquaresSubtract, SquaresUnite } from "lucide-preact";
import type { JSX } from "preact";
import { FLIPS, randomMode, selectNothing } from "../commands/edit.ts";
import { saveStamp } from "../commands/stamp.tsx";
import { OVERLAYS, SWITCHES } from "../commands/view.ts";
import { IconButton } from "../controls/button.tsx";
import { Check, NumberInput, Select } from "../controls/fields.tsx";
import { isPlain } from "../stamps/saved-stamp.ts";
import { playing } from "../state/app.ts";
import type { SelectionMode } from "../state/cell-set.ts";
import type { Session } from "../state/session.ts";
import { ellipse, eraser, rectangle, terrain } from "../tools/paint.ts";
import { SELECTING_TOOLS } from "../tools/select.ts";
import { stampTool } from "../tools/stamp.ts";
import { settings } from "../tools/tool.ts";
import { chooseTool, OBJECT_TOOLS, PAINTING_TOOLS, TILE_TOOLS, tool } from "../tools/toolbox.ts";
import { CommandButton } from "./command-button.tsx";

const MODES: [mode: SelectionMode, label: string, icon: LucideIcon, keys: string][] = [
  ["add", "Add to the selection", SquaresUnite, "Shift"],
  ["subtract", "Take from the selection", SquaresSubtract, "Ctrl"],
  ["intersect", "Intersect with the selection", SquaresIntersect, "Ctrl+Shift"],
];

/** The strip of tools. */
export function ToolBar(): JSX.Element {
  return (
    <div class="tool-bar" role="toolbar" aria-label="Tools" aria-orientation="vertical" inert={playing.value}>
      {[TILE_TOOLS, OBJECT_TOOLS].map((tools) => (
        <div>
          {tools.map((each) => (
            <IconButton
              icon={each.icon}
              label={each.name}
              keys={each.key}
              pressed={each === tool.value}
              onClick={() => chooseTool(each)}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

/** The settings of the tool in hand, and the switches of the view. */
export function ToolOptions({ session }: { session: Session }): JSX.Element {
  return (
    <div class="tool-options" role="toolbar" aria-label="Options">
      <strong>{playing.value ? "Play" : tool.value.name}</strong>
      {!playing.value && <Settings session={session} />}
      <span class="spacer" />
      {[...(playing.value ? [] : SWITCHES), ...OVERLAYS].map((command) => (
        <CommandButton command={command} />
      ))}
    </div>
  );
}

function Settings({ session }: { session: Session }): JSX.Element {
  const [used, saved] = [tool.value, session.brush.saved.value];
  const { outline, eraserSize, wholeCells, snap, selecting } = settings;
  return (
    <>
      {used !== eraser &&
        used !== terrain &&
        (used.on !== "marks" || session.brush.marks.value) &&
        FLIPS.map((command) => <CommandButton command={command} />)}
      {(PAINTING_TOOLS.includes(used) || (used === stampTool && saved && isPlain(saved))) && (
        <CommandButton command={randomMode} />
      )}
      {SELECTING_TOOLS.includes(used) && (
        <span class="modes" role="group" aria-label="Ways to select">
          {MODES.map(([mode, label, icon, keys]) => (
            <IconButton
              icon={icon}
              label={label}
              keys={keys}
              pressed={selecting.value === mode}
              onClick={() => (selecting.value = selecting.peek() === mode ? "replace" : mode)}
            />
          ))}
          <CommandButton command={saveStamp} />
        </span>
      )}
      {(used === rectangle || used === ellipse) && (
        <Check label="Outline" value={outline.value} onChange={(on) => (outline.value = on)} />
      )}
      {used === terrain && (
        <Check label="Whole cells" value={wholeCells.value} onChange={(on) => (wholeCells.value = on)} />
      )}
      {used === eraser && (
        <label class="check">
          Size
          <NumberInput
            label="Size"
            whole
            min={1}
            max={64}
            value={eraserSize.value}
            onChange={(size) => (eraserSize.value = size)}
          />
        </label>
      )}
      {used.on === "object" && (
        <Select
          label="Snapping"
          value={snap.value}
          onChange={(step) => (snap.value = step)}
          choices={[
            [1, "Snap to cells"],
            [0.5, "Snap to half cells"],
            [0, "Snap to pixels"],
          ]}
        />
      )}
      {/* Always there while selecting, or the bar might wrap and move the map under the pointer. */}
      {(SELECTING_TOOLS.includes(used) || (session.selection.value && used.on !== "object")) && (
        <button
          type="button"
          class="chip let-go"
          disabled={!session.selection.value}
          title={
            session.float
              ? "Until then, what is beneath the tiles is kept"
              : "Painting keeps within the selection"
          }
          onClick={() => selectNothing.run()}
        >
          {session.float ? "Put down" : "Clear selection"}
        </button>
      )}
    </>
  );
}
