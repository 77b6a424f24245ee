import { isWorldName } from "tilewright/formats";
import { fetchMap, watchServer } from "./connection.ts";
import { byId, element } from "./dom.ts";
import { type Drop, droppedFiles, type LocalFiles, pickedFiles, surveyFiles } from "./local-files.ts";
import { LocalMap } from "./local-map.ts";
import { type Loader, loaderFor } from "./loader.ts";

/** What the viewer does with a map. */
interface Screen {
  /** Given the loader of what is shown, it keeps the camera and the switches. */
  open(loader: Loader): void;
  say(text: string, isError?: boolean): void;
}

/** Opens what the page's address names, and from then on whatever is dropped or picked. */
export function startOpening(screen: Screen): void {
  const query = new URLSearchParams(location.search);
  const choice = byId<HTMLSelectElement>("choice");
  /** The drop whose maps are offered, and those that have added to it since. */
  let drops: [Drop, ...Drop[]] | undefined;
  let local: LocalMap | undefined;

  const take = async (files: LocalFiles | Promise<LocalFiles>): Promise<void> => {
    const drop = await Promise.resolve(files)
      .then(surveyFiles)
      .catch(() => undefined);
    if (!drop) return screen.say("Those files can't be read.", true);
    if (local?.isSuppliedBy(drop)) {
      drops!.push(drop);
      screen.open(local.load);
    } else if (drop.maps.length > 0) {
      offer(drop);
    } else if (drop.files.size === 1 && !local?.isLacking) {
      // A lone file that is no map gets the loader's own account of what it is.
      offer({ ...drop, maps: [...drop.files.keys()] });
    } else {
      // An image may come before the tileset that names it.
      if (local?.isLacking) drops!.push(drop);
      screen.say(local?.whyNot(drop) ?? "There is no map among those files.", true);
    }
  };
  const offer = (drop: Drop): void => {
    const { maps } = drop;
    const first =
      maps.find((path) => local && `/${path}`.endsWith(`/${local.path}`)) ??
      maps.find(isWorldName) ??
      maps[0]!;
    drops = [drop];
    choice.replaceChildren(...maps.map((path) => element("option", path)));
    choice.selectedIndex = maps.indexOf(first);
    choice.parentElement!.hidden = maps.length < 2;
    choose();
  };
  const choose = (): void => {
    const path = drops![0].maps[choice.selectedIndex]!;
    local = new LocalMap(drops!, path, (stale) => stale === local && screen.open(stale.load));
    screen.open(local.load);
  };

  choice.addEventListener("change", choose);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.types.includes("Files")) void take(droppedFiles(event.dataTransfer));
  });
  for (const kind of ["files", "folder"]) {
    const input = byId<HTMLInputElement>(`${kind}-input`);
    byId(`open-${kind}`).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      void take(pickedFiles(input.files!));
      input.value = "";
    });
  }

  const named = query.get("map");
  if (query.has("token")) {
    watchServer(
      () => local ?? screen.open(fetchMap),
      () => local ?? screen.say("The command has stopped, so changes to the map no longer show."),
    );
    screen.open(fetchMap);
  } else if (named === null) {
    screen.say("Drop a map here with its tilesets and images, or a whole folder.");
  } else {
    screen.open(loaderFor(named));
  }
}
