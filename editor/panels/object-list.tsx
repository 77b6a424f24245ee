import { signal } from "@preact/signals";
import {
  CircleDashed,
  EyeOff,
  Image,
  type LucideIcon,
  MapPin,
  Pentagon,
  Pill,
  RectangleHorizontal,
  Spline,
  Type,
} from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MapObject } from "tilewright";
import { TextInput } from "../controls/fields.tsx";
import { objectsOf } from "../state/references.ts";
import { revealObjects } from "../state/reveal.ts";
import type { Session } from "../state/session.ts";
import { nameOf } from "../workspace/workspace.ts";
import { type HeldKeys, LongList } from "./long-list.tsx";

const ICONS: Record<MapObject["shape"], LucideIcon> = {
  rectangle: RectangleHorizontal,
  ellipse: CircleDashed,
  capsule: Pill,
  point: MapPin,
  polygon: Pentagon,
  polyline: Spline,
  text: Type,
  tile: Image,
};

const search = signal("");

/** Set it, and the box for searching takes the focus as soon as it shows. */
export const wantsSearch = signal(false);

/**
 * The map's objects, front to back, to search and to select from.
 *
 * A search must match every word. Shift and Ctrl select more objects of the same layer.
 */
export function ObjectList({ session }: { session: Session }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<MapObject>();
  const all = objectsOf(session.watch()).toReversed();
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = words.length > 0 ? all.filter((object) => matches(object, words)) : all;
  const selected = new Set(session.objects.value);
  const current = chosen && selected.has(chosen) ? chosen : session.objects.value.at(-1);
  useLayoutEffect(() => {
    if (!wantsSearch.peek()) return;
    wantsSearch.value = false;
    element.current!.querySelector("input")!.focus();
    element.current!.querySelector("input")!.select();
  }, [wantsSearch.value]);

  // The tools take a selection to be of one layer.
  const choose = (object: MapObject, { shift, ctrl }: HeldKeys): void => {
    const isMore = (shift || ctrl) && current?.layer === object.layer;
    const ends = [found.indexOf(object), found.indexOf(current!)].filter((index) => index >= 0);
    const added = shift ? found.slice(Math.min(...ends), Math.max(...ends) + 1) : [object];
    setChosen(object);
    if (isMore && ctrl && selected.delete(object)) session.objects.value = [...selected];
    else revealObjects(session, isMore ? [...new Set([...selected, ...added])] : [object], object);
  };
  const leaveSearch = (event: KeyboardEvent): void => {
    if (!["Enter", "ArrowDown"].includes(event.key) || !found[0]) return;
    event.preventDefault();
    choose(found[0], { shift: false, ctrl: false });
    element.current!.querySelector<HTMLElement>("[role=listbox]")!.focus();
  };
  return (
    <div ref={element} class="side-panel">
      <div class="search" onKeyDown={leaveSearch}>
        <TextInput
          label="Find an object"
          placeholder="Name, class, property or #id"
          live
          value={search.value}
          onChange={(text) => (search.value = text)}
        />
        <small role="status">{words.length > 0 ? `${found.length} of ${all.length}` : all.length}</small>
      </div>
      {found.length === 0 ? (
        <p class="empty">{all.length > 0 ? "No object matches." : "This map has no objects."}</p>
      ) : (
        <LongList
          label="Objects"
          items={found}
          rowHeight={26}
          current={current}
          isSelected={(object) => selected.has(object)}
          onChoose={choose}
        >
          {rowOf}
        </LongList>
      )}
    </div>
  );
}

function classOf(object: MapObject): string {
  return object.className || (object.tile?.className ?? "");
}

function rowOf(object: MapObject): JSX.Element {
  const Icon = ICONS[object.shape];
  const [name, ...rest] = [object.name || object.text?.text, classOf(object), `#${object.id}`].filter(
    Boolean,
  );
  return (
    <>
      <Icon size={14} aria-hidden="true" />
      <span class="name" title={[name, ...rest].join(" ")}>
        {name} <small>{rest.join(" ")}</small>
      </span>
      {!object.visible && <EyeOff size={14} role="img" aria-label="hidden" />}
      <small class="name">{object.layer!.name}</small>
    </>
  );
}

function matches(object: MapObject, words: readonly string[]): boolean {
  const { id, name, shape, layer, text, template, properties } = object;
  const values = Object.entries(properties.toJSON()).map(
    ([key, value]) => `${key}=${typeof value === "object" ? JSON.stringify(value) : value}`,
  );
  const about = [
    name,
    classOf(object),
    shape,
    layer!.name,
    text?.text,
    nameOf(template?.location ?? ""),
    ...values,
  ]
    .join("\n")
    .toLowerCase();
  return words.every((word) => word === `#${id}` || word === `${id}` || about.includes(word));
}
