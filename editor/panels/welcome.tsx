import { FilePlus } from "lucide-preact";
import type { JSX } from "preact";
import { newMap } from "../commands/file.tsx";
import logo from "../icon.svg";
import { busy, listing } from "../state/app.ts";
import { token } from "../state/local-files.ts";
import { OpenButtons } from "./open-buttons.tsx";

/** What the middle of the page shows while no map is open. */
export function Welcome(): JSX.Element {
  if (busy.value) return <main class="welcome">{busy.value}</main>;
  return (
    <main class="welcome">
      <img src={logo} alt="" width="72" height="72" />
      <h2>{listing.value.map.length > 0 ? "Pick a map on the left, or start one" : "Start a map"}</h2>
      <ol>
        <li>Make a map from a picture of tiles. You can drop one here.</li>
        <li>Paint the ground, and mark walls with the collision brush.</li>
        <li>Press Play, and walk in it.</li>
      </ol>
      <div>
        <button type="button" class="primary" disabled={!newMap.enabled!()} onClick={() => newMap.run()}>
          <FilePlus size={15} aria-hidden="true" />
          Make a map
        </button>
        <OpenButtons />
      </div>
      {token === undefined && (
        <p>
          Nothing leaves this computer. Open a map together with its tilesets and images. Outside a folder
          that the browser can write to, saving downloads the file.
        </p>
      )}
    </main>
  );
}
