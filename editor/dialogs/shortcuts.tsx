import type { JSX } from "preact";
import { switchFocus } from "../commands/focus.ts";
import { showKeys } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import type { Command } from "../controls/menu.tsx";
import { OBJECT_TOOLS, TILE_TOOLS } from "../tools/toolbox.ts";

type Shortcut = readonly [name: string, keys: string];

const ON_THE_MAP: Shortcut[] = [
  [switchFocus.name, switchFocus.keys![0]!],
  ["Pan", "Space+Drag"],
  ["Pan too", "Middle button, Two fingers"],
  ["Zoom", "Wheel, Pinch"],
  ["Pick tiles", "Right button"],
  ["Cancel a stroke", "Escape"],
  ["Move the cursor or objects", "Arrows"],
  ["Use the tool; hold to drag", "Enter"],
  ["Remove a polygon's corner", "Alt+Click"],
];

export function ShortcutsDialog({
  menus,
}: {
  menus: Record<string, readonly (readonly Command[])[]>;
}): JSX.Element {
  const sections: [string, Shortcut[]][] = [
    ["On a tile layer", TILE_TOOLS.map(({ name, key }) => [name, key])],
    ["On an object layer", OBJECT_TOOLS.map(({ name, key }) => [name, key])],
    ["On the map", ON_THE_MAP],
    ...Object.entries(menus).map(([title, groups]): [string, Shortcut[]] => [
      title,
      groups
        .flat()
        .flatMap(({ name, keys }) => (keys ? [[name.replace("…", ""), showKeys(keys[0]!)] as const] : [])),
    ]),
  ];
  return (
    <Dialog title="Shortcuts" class="shortcuts">
      <div tabIndex={0} role="group" aria-label="List of shortcuts">
        {sections.map(([title, entries]) => (
          <section>
            <h3>{title}</h3>
            <dl>
              {entries.map(([name, keys]) => (
                <div>
                  <dt>{name}</dt>
                  <dd>
                    {keys.split(", ").map((each) => (
                      <kbd>{each}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
