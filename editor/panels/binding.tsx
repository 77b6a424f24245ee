import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Row, TextInput } from "../controls/fields.tsx";
import type { Session } from "../state/session.ts";

/** The props of an input that shows a field, and changes it as one step. */
export function bind<T, K extends keyof T>(
  session: Session,
  thing: T,
  field: K,
  label: string,
): { label: string; value: T[K]; onChange: (value: T[K]) => void } {
  return {
    label,
    value: thing[field],
    onChange: (value) => void session.edit(`Change ${label.toLowerCase()}`, () => (thing[field] = value)),
  };
}

/** The class of something, with those of the Tiled project that are meant for its kind as suggestions. */
export function ClassRow({
  session,
  thing,
  use,
}: {
  session: Session;
  thing: { className: string };
  use: string;
}): JSX.Element {
  const id = useId();
  const classes = session
    .watch()
    .customTypes.filter((type) => type.type === "class" && type.useAs.includes(use));
  return (
    <Row caption="Class">
      <TextInput {...bind(session, thing, "className", "Class")} list={id} />
      <datalist id={id}>
        {classes.map(({ name }) => (
          <option value={name} />
        ))}
      </datalist>
    </Row>
  );
}
