import {
  BrickWall,
  ChevronDown,
  ChevronRight,
  Ellipsis,
  Eye,
  EyeOff,
  Grid2x2,
  Image,
  Link,
  Lock,
  LockOpen,
  Plus,
  Shapes,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { GroupLayer, type Layer } from "tilewright";
import { LAYER_BUTTONS, NEW_LAYERS, SHARING } from "../commands/layer.tsx";
import { IconButton } from "../controls/button.tsx";
import { TextInput } from "../controls/fields.tsx";
import { Menu } from "../controls/menu.tsx";
import { inspected, renaming } from "../state/app.ts";
import { deleteLayer, lineageOf } from "../state/layers.ts";
import type { Session } from "../state/session.ts";
import { CommandButton } from "./command-button.tsx";
import { dragLayer, type Drop } from "./layer-drag.ts";

/** With more layers than this, there is a box to find one. */
const FEW = 12;

/** The tree of layers, front to back. */
export function LayerList({ session }: { session: Session }): JSX.Element {
  const [filter, setFilter] = useState("");
  const [folded, setFolded] = useState<readonly Layer[]>([]);
  const [drop, setDrop] = useState<Drop>();
  const tree = useRef<HTMLDivElement>(null);
  const [map, selected] = [session.watch(), session.layer.value];
  const all = map.allLayers();
  const isOpen = (layer: Layer): boolean =>
    !folded.includes(layer) || (layer !== selected && !!selected && lineageOf(selected).includes(layer));
  const frontToBack = (layers: readonly Layer[]): Layer[] =>
    layers
      .toReversed()
      .flatMap((layer) => [
        layer,
        ...(layer.type === "group" && (filter || isOpen(layer)) ? frontToBack(layer.layers) : []),
      ]);
  const rows = frontToBack(map.layers).filter(({ name }) =>
    name.toLowerCase().includes(filter.toLowerCase()),
  );
  const fold = (layer: Layer, closed: boolean): void => {
    session.select(layer);
    setFolded([...folded.filter((each) => each !== layer), ...(closed ? [layer] : [])]);
  };
  const index = rows.indexOf(selected!);
  useEffect(() => tree.current!.children[index]?.scrollIntoView({ block: "nearest" }), [selected, index]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== tree.current || event.ctrlKey || event.metaKey || !selected) return;
    const go = (to: number): void => session.select(rows[to] ?? selected);
    const action = {
      ArrowUp: () => go(index - 1),
      ArrowDown: () => go(index + 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      ArrowLeft: () =>
        selected.type === "group" && isOpen(selected)
          ? fold(selected, true)
          : go(rows.indexOf(selected.parent as Layer)),
      ArrowRight: () => fold(selected, false),
      Enter: () => (renaming.value = selected),
      // With anything selected on the map, the key is the Edit menu's. Held down, it must not go on to the layers.
      Delete:
        session.selection.peek() || session.objects.peek().length > 0
          ? undefined
          : () => event.repeat || deleteLayer(session, selected),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  };

  return (
    <section class="layers" aria-label="Layers">
      <header>
        <h2>Layers</h2>
        <Menu label="Add a layer" icon={Plus} groups={[NEW_LAYERS]} />
        {LAYER_BUTTONS.map((command) => (
          <CommandButton command={command} />
        ))}
        <Menu label="Share layers" icon={Ellipsis} groups={[SHARING]} />
      </header>
      {(all.length > FEW || filter) && (
        <TextInput label="Find a layer" placeholder="Find a layer" live value={filter} onChange={setFilter} />
      )}
      <div
        ref={tree}
        role="tree"
        aria-label="Layers, front to back"
        tabIndex={0}
        aria-activedescendant={index < 0 ? undefined : `layer-${selected!.id}`}
        onKeyDown={onKeyDown}
      >
        {rows.map((layer) => (
          <div
            key={layer.id}
            id={`layer-${layer.id}`}
            role="treeitem"
            aria-label={layer.name || "Unnamed layer"}
            aria-level={lineageOf(layer).length}
            aria-selected={layer === selected}
            aria-expanded={layer instanceof GroupLayer ? isOpen(layer) : undefined}
            data-drop={drop?.layer === layer ? drop.side : undefined}
            class={lineageOf(layer).every(({ visible }) => visible) ? "" : "faint"}
            style={{ paddingLeft: `${4 + 14 * (lineageOf(layer).length - 1)}px` }}
            onPointerDown={(event) => {
              if ((event.target as Element).closest("button, input")) return;
              session.select(layer);
              inspected.value = "Layer";
              dragLayer(event, session, layer, rows, setDrop);
            }}
            onDblClick={({ target }) => (target as Element).closest("button") || (renaming.value = layer)}
          >
            {layer.type === "group" ? (
              <IconButton
                icon={isOpen(layer) ? ChevronDown : ChevronRight}
                label={`${isOpen(layer) ? "Fold" : "Unfold"} ${layer.name}`}
                tabIndex={-1}
                onClick={() => fold(layer, isOpen(layer))}
              />
            ) : (
              <Kind layer={layer} />
            )}
            {renaming.value === layer ? (
              <Rename session={session} layer={layer} onDone={() => tree.current!.focus()} />
            ) : (
              <span class="name" title={layer.name}>
                {layer.name}
              </span>
            )}
            {layer.elevation !== 0 && <small title="Elevation">z {layer.elevation}</small>}
            {layer.type === "tile" && layer.link && <Link size={13} role="img" aria-label="linked" />}
            <span class={layer.locked ? "" : "quiet"}>
              <IconButton
                icon={layer.locked ? Lock : LockOpen}
                label={`${layer.locked ? "Unlock" : "Lock"} ${layer.name}`}
                tabIndex={layer === selected ? 0 : -1}
                onClick={() => session.edit("Lock or unlock", () => (layer.locked = !layer.locked))}
              />
            </span>
            <IconButton
              icon={layer.visible ? Eye : EyeOff}
              label={`${layer.visible ? "Hide" : "Show"} ${layer.name}`}
              tabIndex={layer === selected ? 0 : -1}
              onClick={() => session.edit("Show or hide", () => (layer.visible = !layer.visible))}
            />
          </div>
        ))}
      </div>
    </section>
  );
}

function Kind({ layer }: { layer: Exclude<Layer, GroupLayer> }): JSX.Element {
  const Icon =
    layer.type === "tile" && layer.marks
      ? BrickWall
      : { tile: Grid2x2, object: Shapes, image: Image }[layer.type];
  return (
    <span class="kind">
      <Icon size={15} aria-hidden="true" />
    </span>
  );
}

function Rename({
  session,
  layer,
  onDone,
}: {
  session: Session;
  layer: Layer;
  onDone: () => void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    Object.assign(input.current!, { value: layer.name }).focus();
    input.current!.select();
  }, []);
  const finish = (keep: boolean): void => {
    if (renaming.peek() !== layer) return;
    renaming.value = undefined;
    if (keep) session.edit("Rename layer", () => (layer.name = input.current!.value));
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key !== "Enter" && key !== "Escape") return;
    finish(key === "Enter");
    onDone();
  };
  return (
    <input ref={input} type="text" aria-label="New name" onKeyDown={onKeyDown} onBlur={() => finish(true)} />
  );
}
