import type { JSX } from "preact";
import type { Tileset } from "tilewright";
import type { Session } from "../state/session.ts";
import { setTrait, traitOf, TRAITS } from "./traits.ts";

/** Makes the picked tiles solid, one-way, liquid or ladders. */
export function TraitSwitches({ session, tileset }: { session: Session; tileset: Tileset }): JSX.Element {
  session.watch();
  const ids = session.brush.tiles.value;
  return (
    <div class="traits" role="group" aria-label="Collision of the picked tiles">
      {TRAITS.map((trait) => {
        const isOn = ids.length > 0 && ids.every((id) => traitOf(tileset.tiles.get(id), trait));
        const flip = (): void =>
          session.edit(trait.name, () => ids.forEach((id) => setTrait(tileset.tile(id), trait, !isOn)));
        return (
          <button
            type="button"
            class="chip"
            aria-pressed={isOn}
            disabled={ids.length === 0}
            style={{ "--mark": trait.color }}
            onClick={flip}
          >
            {trait.name}
          </button>
        );
      })}
    </div>
  );
}
