import { settleInput } from "../controls/fields.tsx";
import { busy, dialog, drawing, playing, session } from "../state/app.ts";
import { question, tell } from "../state/messages.ts";
import { chooseTool, toolOf } from "../tools/toolbox.ts";
import { redo, undo } from "./edit.ts";
import { saveMap } from "./file.tsx";
import { switchFocus } from "./focus.ts";
import { MENUS, shortcuts } from "./menus.tsx";
import { HOURS, OVERLAYS, play, zoomIn, zoomOut } from "./view.ts";

const COMMANDS = [...Object.values(MENUS).flat(2), shortcuts, switchFocus];
const TYPING = "input:not([type=checkbox], [type=range], [type=color], [type=radio]), textarea";

/**
 * Runs commands and takes up tools by their shortcuts, for as long as the page is open.
 *
 * In a closed dropdown, letters and Page Up and Down are still shortcuts, and the arrows change it. Once it is open,
 * typing finds a choice.
 */
export function listenForShortcuts(): void {
  // What has been typed belongs to what was selected, so it must be reported before a press selects something else.
  addEventListener("pointerdown", ({ target }) => target !== document.activeElement && settleInput(), {
    capture: true,
  });

  addEventListener("keydown", (event) => {
    // Picking a suggestion sends a keydown that is of no key.
    if (!(event instanceof KeyboardEvent)) return;
    const keys = nameOfKeys(event);
    const command = COMMANDS.find((each) => each.keys?.includes(keys));
    const target = event.target instanceof Element ? event.target : document.body;
    const isTyping = target.matches(TYPING) || isOpenDropdown(target);
    // The browser's own Save would only store this page.
    if (command === saveMap) event.preventDefault();
    else if (event.defaultPrevented || (isTyping && command !== switchFocus)) return;
    // A closed dropdown would jump to the choice that starts with a letter, or by a page.
    if (target.matches("select:not(dialog *)") && (command || /^(?:Shift\+)?\S$/.test(keys)))
      event.preventDefault();
    if (command === saveMap && busy.peek() && busy.peek() !== "Saving…" && !question.peek())
      return saveWhenFree();
    if (busy.peek() || question.peek() || (drawing.peek() && keys === "Escape")) return;
    if (playing.peek() && keys === "Escape") return void play.run();

    const allowed = drawing.peek()
      ? [zoomIn, zoomOut]
      : playing.peek()
        ? [play, saveMap, ...HOURS, ...OVERLAYS]
        : dialog.peek()
          ? target.closest(".live")
            ? [undo, redo, saveMap]
            : []
          : undefined;
    const chosen = !allowed && session.peek() && toolOf(keys);
    if (chosen) chooseTool(chosen);
    if (!command || (allowed && !allowed.includes(command))) return;
    event.preventDefault();
    settleInput();
    if (command.enabled?.() !== false) command.run();
    else if (command.whyNot) tell(command.whyNot);
  });
}

/** A save that is asked for while files are read is not dropped. */
function saveWhenFree(): void {
  const shown = session.peek();
  const stop = busy.subscribe((doing) => {
    if (doing) return;
    stop();
    queueMicrotask(() => shown && shown === session.peek() && !busy.peek() && saveMap.run());
  });
}

function isOpenDropdown(target: Element): boolean {
  return CSS.supports("selector(:open)") && target.matches("select:open");
}

/** Such as `Ctrl+Shift+D`. Command counts as Ctrl. */
function nameOfKeys({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // With Alt on a Mac, or in another script, the letter is not the one on a Latin keyboard.
  const isForeign = key.length === 1 && key > "~" && code.startsWith("Key");
  const name = isForeign || key === "Dead" ? code.slice(3) : key.length === 1 ? key.toUpperCase() : key;
  const isSymbol = /^[^A-Z]$/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSymbol && "Shift", name]
    .filter(Boolean)
    .join("+");
}
