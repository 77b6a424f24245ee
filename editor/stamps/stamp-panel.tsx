import { Trash2, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { saveStamp } from "../commands/stamp.tsx";
import { IconButton } from "../controls/button.tsx";
import { TextInput } from "../controls/fields.tsx";
import { CommandButton } from "../panels/command-button.tsx";
import { ask, tell } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { layerName, listed } from "../state/words.ts";
import { chooseStamp } from "./choose.ts";
import { Placer } from "./place.ts";
import { isPlain, type SavedStamp } from "./saved-stamp.ts";
import { forgetStamp, keepStamp, readStamps, stamps } from "./store.ts";

const refresh = (): void => void readStamps();

/** The saved stamps, to pick, rename and delete. */
export function StampPanel({ session }: { session: Session }): JSX.Element {
  useEffect(() => {
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  session.watch();
  const chosen = stamps.value?.find(({ id }) => id === session.brush.saved.value?.id);
  const faultOf = (stamp: SavedStamp): string | undefined => {
    const placer = Placer.for(session, stamp);
    return typeof placer === "string" ? placer : undefined;
  };
  const rename = async (name: string): Promise<void> => {
    const renamed = { ...chosen!, name: name.trim() };
    if (!renamed.name) return tell("A stamp needs a name.", "warning");
    const isKept = await keepStamp(renamed);
    if (isKept && session.brush.saved.peek()?.id === renamed.id) session.brush.saved.value = renamed;
  };
  const remove = async (stamp: SavedStamp): Promise<void> => {
    const answer = await ask(
      "Delete the stamp?",
      `“${stamp.name}” goes for good. What was put down with it stays.`,
      ["Cancel", "Delete"],
    );
    if (answer === "Delete" && (await forgetStamp(stamp))) session.brush.saved.value = undefined;
  };
  const fault = chosen && faultOf(chosen);

  return (
    <section class="tilesets stamps" aria-label="Saved stamps">
      <header>
        <h2>Stamps</h2>
        <CommandButton command={saveStamp} />
        <IconButton
          icon={Trash2}
          label="Delete stamp"
          disabled={!chosen}
          onClick={() => void remove(chosen!)}
        />
      </header>
      {stamps.value?.length === 0 && (
        <p class="empty">
          A stamp puts down tiles, collision and objects of several layers in one click. Select some cells,
          and choose Save as a stamp in the Edit menu.
        </p>
      )}
      <div class="shelf">
        {stamps.value?.map((stamp) => (
          <button
            key={stamp.id}
            type="button"
            aria-label={stamp.name}
            title={faultOf(stamp) ?? stamp.name}
            aria-pressed={stamp === chosen}
            onClick={() => chooseStamp(session, stamp)}
          >
            <Picture image={stamp.picture} />
            <span class="name">{stamp.name}</span>
            {faultOf(stamp) && <TriangleAlert class="warning" size={14} aria-hidden="true" />}
          </button>
        ))}
      </div>
      {chosen && (
        <footer>
          <TextInput
            key={chosen.id}
            label="Name of the stamp"
            value={chosen.name}
            onChange={(name) => void rename(name)}
          />
          <p class={fault ? "note warning" : "note"}>
            {fault ??
              `Goes on ${isPlain(chosen) ? "the selected layer" : listed(chosen.parts.map(layerName))}.`}
          </p>
        </footer>
      )}
    </section>
  );
}

function Picture({ image }: { image: ImageData | undefined }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!(image instanceof ImageData)) return;
    Object.assign(canvas.current!, { width: image.width, height: image.height })
      .getContext("2d")!
      .putImageData(image, 0, 0);
  }, [image]);
  return <canvas ref={canvas} />;
}
