import { RefreshCw, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../controls/button.tsx";
import { dialog, drawing } from "../state/app.ts";
import { messageOf, tell } from "../state/messages.ts";
import { refreshListing } from "../state/open.ts";
import { goToProblem, type ListedProblem, problemsOf } from "../state/problems.ts";
import type { Session } from "../state/session.ts";
import { counted } from "../state/words.ts";
import { TilesetDialog } from "../tilesets/tileset-dialog.tsx";

/** A check reads every cell, so it waits for a pause in the edits. */
const PAUSE_MILLISECONDS = 250;
const PAGE = 200;

/** The problems of the map as it is now, each of which leads to its place. */
export function ProblemList({ session }: { session: Session }): JSX.Element {
  const [problems, setProblems] = useState<readonly ListedProblem[]>();
  const [edits, setEdits] = useState(0);
  const [most, setMost] = useState(PAGE);
  const visits = useRef({ text: "", count: 0 });
  const again = (): void => setEdits((count) => count + 1);
  useEffect(() => session.map.onChange(again), []);
  useEffect(() => {
    if (drawing.peek()) return undefined;
    let isLatest = true;
    const check = (): void =>
      void problemsOf(session).then(
        (found) => isLatest && setProblems(found),
        (error: unknown) => tell(`The map can't be checked. ${messageOf(error)}`, "warning"),
      );
    const timer = setTimeout(check, problems ? PAUSE_MILLISECONDS : 0);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [edits, drawing.value]);

  const visit = (problem: ListedProblem): void => {
    const { text, count } = visits.current;
    visits.current = { text: problem.text, count: text === problem.text ? count + 1 : 0 };
    const tileset = goToProblem(session, problem, visits.current.count);
    if (tileset)
      dialog.value = (
        <TilesetDialog session={session} first={tileset === problem.subject ? "Tileset" : "Tile"} />
      );
  };
  const count = problems?.length;
  return (
    <div class="side-panel">
      <div class="search">
        <span role="status">
          {problems ? `${count ? counted(count, "problem") : "No problems"} in this map` : "Checking…"}
        </span>
        <IconButton
          icon={RefreshCw}
          label="Check again"
          onClick={() => void refreshListing().then(again, again)}
        />
      </div>
      <ul class="problems" aria-label="Problems">
        {problems?.slice(0, most).map((problem) => (
          <li>
            <button type="button" onClick={() => visit(problem)}>
              <TriangleAlert size={14} aria-hidden="true" />
              <span>{problem.text}</span>
            </button>
          </li>
        ))}
      </ul>
      {count! > most && (
        <button type="button" class="plain" onClick={() => setMost(most + PAGE)}>
          Show more
        </button>
      )}
    </div>
  );
}
