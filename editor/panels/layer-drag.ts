import type { Layer } from "tilewright";
import { lineageOf, moveLayer } from "../state/layers.ts";
import type { Session } from "../state/session.ts";

/** Where a dragged layer would land. */
export interface Drop {
  readonly layer: Layer;
  readonly side: "above" | "below" | "inside";
}

/** In CSS pixels: this near the list's top or bottom, a drag scrolls it. */
const EDGE = 24;

/** Follows a press on a layer's row, and moves the layer if it turns into a drag. Escape calls it off. */
export function dragLayer(
  press: PointerEvent,
  session: Session,
  layer: Layer,
  rows: readonly Layer[],
  show: (drop: Drop | undefined) => void,
): void {
  const list = (press.currentTarget as HTMLElement).parentElement!;
  const life = new AbortController();
  const { signal } = life;
  let y: number | undefined;
  let drop: Drop | undefined;

  const aim = (): void => {
    if (y === undefined) return;
    const first = list.children[0]!.getBoundingClientRect();
    const place = Math.max(0, Math.min(rows.length - 0.01, (y - first.top) / first.height));
    const [target, share] = [rows[Math.floor(place)]!, place % 1];
    const isOpen = target.type === "group" && rows[Math.floor(place) + 1]?.parent === target;
    const side =
      target.type === "group" && share > 0.3 && (share < 0.7 || isOpen)
        ? "inside"
        : share < 0.5
          ? "above"
          : "below";
    if (drop?.layer !== target || drop.side !== side)
      show((drop = lineageOf(target).includes(layer) ? undefined : { layer: target, side }));
  };
  const scrolling = setInterval(() => {
    const { top, bottom } = list.getBoundingClientRect();
    if (y !== undefined) list.scrollTop += (Math.max(0, y - bottom + EDGE) - Math.max(0, top + EDGE - y)) / 2;
    aim();
  }, 30);
  const end = (): void => {
    life.abort();
    clearInterval(scrolling);
    show(undefined);
  };

  const move = ({ clientY }: PointerEvent): void => {
    if (y !== undefined || Math.abs(clientY - press.clientY) > 4) y = clientY;
    aim();
  };
  const release = (): void => {
    end();
    if (!drop) return;
    const { layer: target, side } = drop;
    if (side === "inside" && target.type === "group") moveLayer(session, layer, target, target.layers.length);
    else
      moveLayer(
        session,
        layer,
        target.parent!,
        target.parent!.layers.indexOf(target) + (side === "above" ? 1 : 0),
      );
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", end, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
}
