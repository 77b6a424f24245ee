import { ArrowUp, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnimationFrame, Tile } from "tilewright";
import { IconButton } from "../controls/button.tsx";
import { Check, NumberInput } from "../controls/fields.tsx";
import type { Session } from "../state/session.ts";
import { TilePicture } from "./tile-picture.tsx";

const USUAL_MILLISECONDS = 150;

interface AnimationProps {
  session: Session;
  tile: Tile;
  /** Whether a press in the palette adds a frame. */
  adding: boolean;
  onAdding: (adding: boolean) => void;
}

export function addFrames(session: Session, tile: Tile, ids: readonly number[]): void {
  const frames = tile.animation ?? [];
  const duration = frames.at(-1)?.duration ?? USUAL_MILLISECONDS;
  setFrames(session, tile, [...frames, ...ids.filter((id) => id >= 0).map((id) => ({ tile: id, duration }))]);
}

function setFrames(session: Session, { tileset, id }: Tile, frames: readonly AnimationFrame[]): void {
  session.edit("Change animation", () => tileset.setAnimation(id, frames));
}

export function AnimationEditor({ session, tile, adding, onAdding }: AnimationProps): JSX.Element {
  const map = session.watch();
  const { tileset, animation: frames = [] } = tile;
  const picked = session.brush.tiles.value;
  const [shown, setShown] = useState(0);
  useEffect(() => {
    const timer = setTimeout(
      () => setShown(shown + 1),
      Math.max(16, frames[shown % frames.length]?.duration ?? 500),
    );
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div class="animation">
      <header>
        <TilePicture
          map={map}
          tileset={tileset}
          id={frames[shown % frames.length]?.tile ?? tile.id}
          width={64}
        />
        <div>
          <p>Tile {tile.id} plays these frames. Drag over several tiles to add them all.</p>
          <button type="button" onClick={() => addFrames(session, tile, picked)}>
            Add the picked tile{picked.length > 1 && "s"}
          </button>
          <Check label="Add each tile that I click" value={adding} onChange={onAdding} />
        </div>
      </header>
      <ol>
        {frames.map((frame, index) => {
          const name = `frame ${index + 1}`;
          const change = (values: Partial<AnimationFrame>): void =>
            setFrames(session, tile, frames.with(index, { ...frame, ...values }));
          return (
            <li>
              <TilePicture map={map} tileset={tileset} id={frame.tile} width={32} />
              <small>tile</small>
              <NumberInput
                label={`Tile of ${name}`}
                whole
                min={0}
                value={frame.tile}
                onChange={(id) => change({ tile: id })}
              />
              <NumberInput
                label={`Milliseconds of ${name}`}
                min={0}
                value={frame.duration}
                onChange={(duration) => change({ duration })}
              />
              <small>ms</small>
              <IconButton
                icon={ArrowUp}
                label={`Move ${name} earlier`}
                disabled={index === 0}
                onClick={() =>
                  setFrames(session, tile, frames.toSpliced(index - 1, 2, frame, frames[index - 1]!))
                }
              />
              <IconButton
                icon={X}
                label={`Remove ${name}`}
                onClick={() => setFrames(session, tile, frames.toSpliced(index, 1))}
              />
            </li>
          );
        })}
      </ol>
    </div>
  );
}
