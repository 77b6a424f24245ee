import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ScreenPen } from "../stage/screen-pen.ts";
import { createRenderer } from "../stage/renderer.ts";
import { Stage, type Surfaces } from "../stage/stage.ts";
import { playing, view } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { Banners } from "./banners.tsx";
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
  useLayoutEffect(() => holdStill(element.current!, session), [session]);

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

/** Keeps the map where it is on the screen when the options over it gain or lose a row. Gives what stops that. */
function holdStill(stage: HTMLElement, { camera, viewport }: Session): () => void {
  let before = stage.getBoundingClientRect();
  const observer = new ResizeObserver(() => {
    const now = stage.getBoundingClientRect();
    if (camera.width > 0 && now.width === before.width && now.top !== before.top) {
      camera.resize(stage.clientWidth, stage.clientHeight, devicePixelRatio);
      viewport.pan({ x: 0, y: (now.top - before.top) / 2 }, { x: 0, y: 0 });
    }
    before = now;
  });
  observer.observe(stage);
  return () => observer.disconnect();
}
