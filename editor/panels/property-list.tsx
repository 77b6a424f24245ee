import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type CustomType, Properties, type Property, type TileMap } from "tilewright";
import { IconButton } from "../controls/button.tsx";
import { Check, ColorInput, NumberInput, Row, Select, settleInput, TextInput } from "../controls/fields.tsx";
import { tell } from "../state/messages.ts";
import type { Session } from "../state/session.ts";

const BLANKS: Record<string, Property> = {
  string: { type: "string", value: "" },
  int: { type: "int", value: 0 },
  float: { type: "float", value: 0 },
  bool: { type: "bool", value: false },
  color: { type: "color", value: "" },
  file: { type: "file", value: "" },
  object: { type: "object", value: 0 },
  list: { type: "list", value: [] },
};

/** The custom properties of the first of some things. A change is made to them all. */
export function PropertyList({
  session,
  owners,
  offered = [],
}: {
  session: Session;
  owners: readonly { properties: Properties }[];
  /** These are listed first, whether it has them or not. Each is added once it is changed. */
  offered?: readonly (readonly [string, Property])[];
}): JSX.Element {
  const [name, setName] = useState("");
  const [type, setType] = useState("string");
  const [added, setAdded] = useState<string>();
  const addedRow = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const input = addedRow.current?.querySelector<HTMLElement>("input, select, textarea");
    input?.focus();
    if (input instanceof HTMLInputElement) input.select();
  }, [added]);
  const map = session.watch();
  const { properties } = owners[0]!;
  const own = new Map(properties.own());
  const change = (label: string, each: (list: Properties) => unknown): void =>
    session.edit(label, () => owners.forEach((owner) => each(owner.properties)));
  const add = (): void => {
    if (name === "") return tell("Type a name for the property first.");
    if (own.has(name)) return tell(`There is a property named “${name}” already.`, "warning");
    change("Add property", (list) => list.setTyped(name, blankOf(type, map.customTypes)));
    setName("");
    setAdded(name);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    settleInput();
    add();
  };
  return (
    <div class="properties" role="group" aria-label="Custom properties">
      <h3>Custom properties</h3>
      {[...new Map([...offered, ...properties])].map(([key, property]) => (
        <div key={key} ref={key === added ? addedRow : undefined} class={own.has(key) ? "" : "inherited"}>
          <Row caption={key}>
            <Value
              label={key}
              map={map}
              property={property}
              onChange={(next) => change("Change property", (list) => list.setTyped(key, next))}
            />
            <IconButton
              icon={X}
              label={`Remove ${key}`}
              disabled={!own.has(key)}
              onClick={() => change("Remove property", (list) => list.delete(key))}
            />
          </Row>
        </div>
      ))}
      <div class="new-property" onKeyDown={onKeyDown}>
        <TextInput
          key={added}
          label="Name of a new property"
          placeholder="New property"
          live
          value={name}
          onChange={setName}
        />
        <Select label="Type of a new property" value={type} onChange={setType} choices={typeNames(map)} />
        <IconButton icon={Plus} label="Add property" onClick={add} />
      </div>
    </div>
  );
}

function typeNames({ customTypes }: TileMap): string[] {
  const usable = customTypes.filter((type) => type.type === "enum" || type.useAs.includes("property"));
  return [...Object.keys(BLANKS), ...usable.map(({ name }) => name)];
}

function blankOf(name: string, types: readonly CustomType[]): Property {
  const type = Object.hasOwn(BLANKS, name) ? undefined : types.find((each) => each.name === name);
  if (!type) return BLANKS[name]!;
  if (type.type === "class") return { type: "class", customType: name, value: new Properties() };
  if (type.storage === "int") return { type: "int", customType: name, value: 0 };
  return { type: "string", customType: name, value: type.flags ? "" : (type.values[0] ?? "") };
}

interface ValueProps {
  label: string;
  map: TileMap;
  property: Property;
  onChange: (property: Property) => void;
}

function Value({ label, map, property, onChange }: ValueProps): JSX.Element {
  const { type: kind, customType } = property;
  const type = map.customTypes.find(({ name }) => name === customType);
  const set = (value: Property["value"]): void => onChange({ type: kind, customType, value } as Property);

  if (property.type === "class") {
    const members = new Map([...(type?.type === "class" ? type.members : []), ...property.value]);
    const withMember = (name: string, member: Property): Properties =>
      [...property.value.own(), [name, member] as const].reduce(
        (list, entry) => list.setTyped(entry[0], entry[1]),
        new Properties(),
      );
    return (
      <div class="nested">
        {[...members].map(([name, member]) => (
          <div>
            <small>{name}</small>
            <Value
              label={`${label} ${name}`}
              map={map}
              property={member}
              onChange={(next) => set(withMember(name, next))}
            />
          </div>
        ))}
      </div>
    );
  }
  if (property.type === "list") {
    const items = property.value;
    return (
      <div class="nested">
        {items.map((item, index) => (
          <span>
            <Value
              label={`${label} ${index + 1}`}
              map={map}
              property={item}
              onChange={(next) => set(items.with(index, next))}
            />
            <IconButton
              icon={X}
              label={`Remove ${label} ${index + 1}`}
              onClick={() => set(items.toSpliced(index, 1))}
            />
          </span>
        ))}
        <Select
          label={`Add to ${label}`}
          value=""
          onChange={(name) => name && set([...items, blankOf(name, map.customTypes)])}
          choices={[["", "Add…"], ...typeNames(map)]}
        />
      </div>
    );
  }
  if (type?.type === "enum") {
    const { values, flags } = type;
    const { value } = property;
    if (!flags)
      return (
        <Select<string | number>
          label={label}
          value={value as string | number}
          onChange={set}
          choices={typeof value === "number" ? values.map((each, index) => [index, each] as const) : values}
        />
      );
    const isOn = values.map((each, index) =>
      typeof value === "number" ? (value & (1 << index)) !== 0 : String(value).split(",").includes(each),
    );
    const joined = (on: boolean[]): string | number =>
      typeof value === "number"
        ? on.reduce((bits, each, index) => bits | (Number(each) << index), 0)
        : values.filter((_, index) => on[index]).join();
    return (
      <div class="nested">
        {values.map((each, index) => (
          <Check label={each} value={isOn[index]!} onChange={(on) => set(joined(isOn.with(index, on)))} />
        ))}
      </div>
    );
  }
  if (property.type === "object") {
    const objects = map.allLayers().flatMap((layer) => (layer.type === "object" ? layer.objects : []));
    const choices = objects.map(
      ({ id, name, className, shape }) => [id, `${id}: ${name || className || shape}`] as const,
    );
    return <Select label={label} value={property.value} onChange={set} choices={[[0, "None"], ...choices]} />;
  }
  if (property.type === "color")
    return <ColorInput label={label} value={property.value} onChange={(color) => set(color ?? "")} />;
  if (property.type === "bool")
    return (
      <span>
        <input
          type="checkbox"
          aria-label={label}
          checked={property.value}
          onChange={(event) => set(event.currentTarget.checked)}
        />
      </span>
    );
  if (typeof property.value === "number")
    return <NumberInput label={label} whole={kind === "int"} value={property.value} onChange={set} />;
  return <TextInput label={label} multiline={kind === "string"} value={property.value} onChange={set} />;
}
