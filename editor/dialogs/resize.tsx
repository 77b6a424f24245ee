import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../controls/dialog.tsx";
import { Check, Row } from "../controls/fields.tsx";
import { titlesOf } from "../project/file-document.ts";
import { planResize, type ResizePlan } from "../project/resize-plan.ts";
import { attempt } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { SizeInputs } from "./size-inputs.tsx";

const ANCHORS = [
  "Top left",
  "Top",
  "Top right",
  "Left",
  "Centre",
  "Right",
  "Bottom left",
  "Bottom",
  "Bottom right",
];

export function ResizeDialog({ session }: { session: Session }): JSX.Element {
  const { map } = session;
  const [size, setSize] = useState({ width: map.width, height: map.height });
  const [anchor, setAnchor] = useState(0);
  const [others, setOthers] = useState<ResizePlan>();
  const [following, setFollowing] = useState(true);
  useEffect(() => {
    void attempt("Looking for links…", "The maps that link to this one can't be found.", () =>
      planResize(session.document),
    ).then(setOthers);
  }, []);
  const isStaggered = map.orientation === "staggered" || map.orientation === "hexagonal";
  const shift = (cut: number, halves: number, axis: string): number => {
    const step = isStaggered && map.staggerAxis === axis ? 2 : 1;
    return Math.trunc((cut * halves) / 2 / step) * step + 0;
  };
  const region = {
    ...size,
    col: shift(map.width - size.width, anchor % 3, "x"),
    row: shift(map.height - size.height, Math.floor(anchor / 3), "y"),
  };
  const linked = map.allLayers().find((layer) => layer.type === "tile" && layer.link);
  const left = [...(others?.unable ?? []), ...(others && !following ? others.able : [])];
  const resize = (): boolean => session.document.followers.resize(region, following ? others!.able : []);
  return (
    <Dialog
      title="Resize the map"
      action="Resize"
      disabled={linked !== undefined || !others}
      onSubmit={resize}
    >
      {linked && (
        <p class="note warning">
          “{linked.name}” is linked, and a resize would change its source. Unlink it first.
        </p>
      )}
      <Row caption="Size">
        <SizeInputs size={size} onChange={setSize} /> cells
      </Row>
      <Row caption="Keep in place">
        <div class="anchors" role="radiogroup" aria-label="The side that stays">
          {ANCHORS.map((name, index) => (
            <input
              type="radio"
              name="anchor"
              aria-label={name}
              title={name}
              checked={anchor === index}
              onChange={() => setAnchor(index)}
            />
          ))}
        </div>
      </Row>
      {others && others.able.length > 0 && (
        <Check
          label={`Resize ${titlesOf(others.able)} in the same way, to keep linked layers in line`}
          value={following}
          onChange={setFollowing}
        />
      )}
      {left.length > 0 && (
        <p class="note warning">
          The linked layers of {titlesOf(left)} will change with this map, and the other layers there will
          not.
        </p>
      )}
      {(size.width < map.width || size.height < map.height) && (
        <p class="note warning">Tiles beyond the new edges go. Undo brings them back.</p>
      )}
    </Dialog>
  );
}
