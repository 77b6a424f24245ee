import type { JSX } from "preact";
import { FLIPS, selectNothing } from "../commands/edit.ts";
import { OVERLAYS, SWITCHES } from "../commands/view.ts";
import { IconButton } from "../controls/button.tsx";
import { Check, NumberInput, Select } from "../controls/fields.tsx";
import { playing } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { ellipse, eraser, rectangle, terrain } from "../tools/paint.ts";
import { settings } from "../tools/tool.ts";
import { chooseTool, OBJECT_TOOLS, TILE_TOOLS, tool } from "../tools/toolbox.ts";
import { CommandButton } from "./command-button.tsx";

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
  const used = tool.value;
  const { outline, eraserSize, wholeCells, snap } = settings;
  return (
    <>
      {used !== eraser &&
        used !== terrain &&
        used.on !== "marks" &&
        FLIPS.map((command) => <CommandButton command={command} />)}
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
      {session.selection.value && used.on !== "object" && (
        <button
          type="button"
          class="chip"
          title="Painting keeps within the selection"
          onClick={() => selectNothing.run()}
        >
          Clear selection
        </button>
      )}
    </>
  );
}
