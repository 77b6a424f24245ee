import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { play } from "../commands/view.ts";
import { Select } from "../controls/fields.tsx";
import { playing, playMode } from "../state/app.ts";
import { remember } from "../state/remembered.ts";
import type { Session } from "../state/session.ts";
import { guessMode, type PlayMode, rememberedMode } from "./mode.ts";

/** The choice of how to play the map that is shown, and the button that starts and stops. */
export function PlayControls({ session }: { session: Session | undefined }): JSX.Element {
  const isPlaying = playing.value;
  const Icon = isPlaying ? Square : Play;
  const choose = (mode: PlayMode): void => {
    playMode.value = mode;
    if (session) remember("play", session.document.files.ref, mode);
  };
  useLayoutEffect(() => {
    if (session) playMode.value = rememberedMode(session.document.files.ref) ?? guessMode(session.map);
  }, [session]);
  // Once a guess has been played, later edits must not change it.
  useLayoutEffect(() => {
    if (isPlaying) choose(playMode.peek());
  }, [isPlaying]);
  return (
    <>
      {session && (
        <Select
          label="How to play"
          value={playMode.value}
          onChange={choose}
          choices={[
            ["top-down", "Top-down"],
            ["platformer", "Platformer"],
          ]}
        />
      )}
      <button
        type="button"
        class="primary"
        title="Walk in the map (G)"
        disabled={!session}
        onClick={() => play.run()}
      >
        <Icon size={14} aria-hidden="true" fill="currentColor" />
        {isPlaying ? "Stop" : "Play"}
      </button>
    </>
  );
}
