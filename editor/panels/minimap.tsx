import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Camera, type Renderer } from "tilewright";
import { createRenderer } from "../stage/renderer.ts";
import { drawing } from "../state/app.ts";
import type { Session } from "../state/session.ts";

const SIZE = { width: 168, height: 112 };
/** Of a larger map it shows this many cells across, round the view, so that its cost has a limit. */
const MOST_CELLS = 336;
const DELAY_MILLISECONDS = 250;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/**
 * The map from afar, with a frame round what the stage shows. A press or the arrow keys move that.
 * It shows when the map does not fit the view. Of a map over 336 cells across, it shows only the surroundings.
 */
export function Minimap({ session, hidden }: { session: Session; hidden: boolean }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const renderer = useRef<Renderer>(null);
  const camera = useRef(new Camera(SIZE)).current;
  const { map } = session;

  useLayoutEffect(() => {
    if (hidden) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let [isWhole, isDrawn, wide, tall] = [false, false, 0, 0];
    const placeFrame = (): void => {
      const { x, y, width, height, zoom } = session.camera;
      const centre = camera.groundToScreen(map, x, y);
      const [across, down] = [(width * camera.zoom) / zoom, (height * camera.zoom) / zoom];
      const spare = (side: number, shown: number, middle: number, at: number): number =>
        shown / 2 - (side * camera.zoom) / 2 - Math.abs(at - middle);
      // While the stage shows the whole map, it would only be in the way.
      const isIdle =
        isWhole &&
        Math.min(
          spare(wide, across, SIZE.width / 2, centre.x),
          spare(tall, down, SIZE.height / 2, centre.y),
        ) > -1;
      frame.current!.parentElement!.style.visibility = isIdle || !isDrawn ? "hidden" : "";
      Object.assign(frame.current!.style, {
        left: `${centre.x - across / 2}px`,
        top: `${centre.y - down / 2}px`,
        width: `${across}px`,
        height: `${down}px`,
      });
    };
    const draw = (): void => {
      if (drawing.peek()) return drawSoon();
      camera.resize(SIZE.width, SIZE.height, devicePixelRatio);
      camera.fit(map);
      const least = SIZE.width / (MOST_CELLS * map.tileWidth * map.scale);
      [isWhole, isDrawn] = [camera.zoom >= least, true];
      ({ width: wide, height: tall } = camera.boundsOf(map));
      if (!isWhole) Object.assign(camera, { zoom: least, x: session.camera.x, y: session.camera.y });
      (renderer.current ??= createRenderer(canvas.current!)).draw(map, camera, { time: 0, parallax: false });
      placeFrame();
    };
    const drawSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(draw, DELAY_MILLISECONDS);
    };
    const stops = [
      map.onChange(drawSoon),
      effect(() => {
        session.watchCamera();
        placeFrame();
        if (!isWhole) drawSoon();
      }),
      () => clearTimeout(timer),
    ];
    return () => stops.forEach((stop) => stop());
  }, [session, hidden]);

  const point = (event: PointerEvent): void => {
    if (event.buttons === 0) return;
    const element = event.currentTarget as HTMLElement;
    const { left, top } = element.getBoundingClientRect();
    element.setPointerCapture(event.pointerId);
    session.lookAt(camera.screenToGround(map, event.clientX - left, event.clientY - top));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [x, y] = ARROWS[event.key] ?? [0, 0];
    if (!event.ctrlKey) session.viewport.pan({ x: 0, y: 0 }, { x: 96 * x, y: 96 * y });
  };
  return (
    <div
      class="minimap"
      role="application"
      aria-label="Minimap"
      tabIndex={0}
      hidden={hidden}
      onPointerDown={point}
      onPointerMove={point}
      onKeyDown={onKeyDown}
    >
      <canvas ref={canvas} />
      <div ref={frame} />
    </div>
  );
}
