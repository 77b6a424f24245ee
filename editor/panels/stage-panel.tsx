import { Link, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { unlinkLayer } from "../commands/layer.tsx";
import { ScreenPen } from "../stage/screen-pen.ts";
import { createRenderer } from "../stage/renderer.ts";
import { Stage, type Surfaces } from "../stage/stage.ts";
import { isSameMap, playing, shorten, view } from "../state/app.ts";
import { forget, leftBehind, restoreInto } from "../state/recovery.ts";
import type { Session } from "../state/session.ts";
import { revert } from "../state/watch.ts";
import { nameOf } from "../workspace/workspace.ts";
import { Minimap } from "./minimap.tsx";

export function StagePanel({ session }: { session: Session }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const surfaces = useRef<Surfaces>(null);
  useLayoutEffect(() => {
    const [backdrop, map, guides] = element.current!.children as unknown as [
      HTMLElement,
      HTMLCanvasElement,
      HTMLCanvasElement,
    ];
    surfaces.current ??= {
      element: element.current!,
      backdrop,
      renderer: createRenderer(map),
      pen: new ScreenPen(guides),
    };
    const stage = new Stage(surfaces.current, session);
    return () => stage.destroy();
  }, [session]);

  return (
    <div class="stage-panel">
      <div
        ref={element}
        class="stage"
        role="application"
        aria-label="Map"
        aria-description="The arrow keys move the cursor, and Enter uses the tool"
        tabIndex={0}
      >
        <div class="backdrop" />
        <canvas />
        <canvas />
      </div>
      {!playing.value && <Banners session={session} />}
      <Minimap session={session} hidden={!view.minimap.value || playing.value} />
    </div>
  );
}

function Banners({ session }: { session: Session }): JSX.Element {
  session.watch();
  const layer = session.layer.value;
  const changed = [...session.changedOnDisk.value.keys()];
  return (
    <div class="banners">
      {changed.length > 0 && (
        <div role="alert" class="warning">
          <TriangleAlert size={16} aria-hidden="true" />
          <p>{changed.map(nameOf).join(", ")} changed on disk, and you have unsaved edits.</p>
          <button type="button" onClick={() => (session.changedOnDisk.value = new Map())}>
            Keep mine
          </button>
          <button type="button" onClick={() => void revert(session)}>
            Load from disk
          </button>
        </div>
      )}
      {leftBehind.value
        .filter(({ ref }) => isSameMap(ref, session.files.ref))
        .map((head) => (
          <div role="status" class="warning">
            <TriangleAlert size={16} aria-hidden="true" />
            <p>
              There is unsaved work from {new Date(head.time).toLocaleString()}. It would take the place of
              what you see.
            </p>
            <button type="button" onClick={() => void restoreInto(session, head)}>
              Restore it
            </button>
            <button type="button" onClick={() => void forget(head)}>
              Discard it
            </button>
          </div>
        ))}
      {layer?.type === "tile" && layer.link && (
        <div role="status">
          <Link size={16} aria-hidden="true" />
          <p>
            This layer is linked. Painting it changes {shorten(layer.link.location)} when you save, and every
            map that links to that.
          </p>
          <button type="button" onClick={() => unlinkLayer.run()}>
            Unlink
          </button>
        </div>
      )}
    </div>
  );
}
