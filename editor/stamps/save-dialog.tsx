import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../controls/dialog.tsx";
import { Check, Row, TextInput } from "../controls/fields.tsx";
import { lineageOf } from "../state/layers.ts";
import type { Session } from "../state/session.ts";
import { counted } from "../state/words.ts";
import { type Candidate, candidatesOf, capture, kindOf } from "./capture.ts";
import { chooseStamp } from "./choose.ts";
import { pictureOf } from "./picture.ts";
import { Placer } from "./place.ts";
import { keepStamp } from "./store.ts";

const NOUNS = { tiles: "tile", marks: "mark", objects: "object" };

/** Names a new stamp, and chooses which layers it takes from. */
export function SaveStampDialog({ session }: { session: Session }): JSX.Element {
  const candidates = useMemo(() => candidatesOf(session), [session]);
  const [name, setName] = useState("Stamp");
  // Marks are often kept hidden, and a house needs them all the same.
  const [chosen, setChosen] = useState(() =>
    candidates.filter(
      ({ layer }) => kindOf(layer) === "marks" || lineageOf(layer).every(({ visible }) => visible),
    ),
  );
  const check = (candidate: Candidate, on: boolean): void =>
    setChosen(candidates.filter((each) => (each === candidate ? on : chosen.includes(each))));

  const save = async (): Promise<boolean> => {
    const bare = session.edit("Save a stamp", () => capture(session, name.trim(), chosen));
    if (!bare) return false;
    const placer = Placer.for(session, bare);
    const stamp = typeof placer === "string" ? bare : { ...bare, picture: pictureOf(placer, session.map) };
    const isKept = await keepStamp(stamp);
    if (isKept) chooseStamp(session, stamp);
    return isKept;
  };
  return (
    <Dialog
      title="Save as a stamp"
      class="save-stamp"
      action="Save"
      disabled={!name.trim() || chosen.length === 0}
      onSubmit={save}
    >
      <Row caption="Name">
        <TextInput label="Name of the stamp" live value={name} onChange={setName} />
      </Row>
      <div role="group" aria-label="Layers to take">
        {candidates.toReversed().map((candidate) => {
          const { layer, count } = candidate;
          const label = `${layer.name || "Unnamed layer"}: ${counted(count, NOUNS[kindOf(layer)])}`;
          return (
            <Check label={label} value={chosen.includes(candidate)} onChange={(on) => check(candidate, on)} />
          );
        })}
      </div>
      <p class="note">
        {candidates.length === 0
          ? "The selection is empty on every layer."
          : chosen.length === 0
            ? "Choose a layer or more."
            : "It is kept in this browser, for every map that has its tilesets."}
      </p>
    </Dialog>
  );
}
