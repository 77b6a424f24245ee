import { fetchMap, watchServer } from "./connection.ts";
import { byId, element } from "./dom.ts";
import { droppedFiles, type LocalFiles, pickedFiles, loadersFor } from "./local-files.ts";
import { type Loader, loaderFor } from "./loader.ts";

/** What the viewer does with a map. */
interface Screen {
  /** `again` says that it is a new version of what is shown. */
  open(loader: Loader, again: boolean): void;
  say(text: string, isError?: boolean): void;
}

/** Opens what the page's address names, and from then on whatever is dropped or picked. */
export function startOpening(screen: Screen): void {
  const query = new URLSearchParams(location.search);
  const choice = byId<HTMLSelectElement>("choice");
  let local: Map<string, Loader> | undefined;

  const take = async (files: LocalFiles | Promise<LocalFiles>): Promise<void> => {
    const loaders = await Promise.resolve(files)
      .then(loadersFor)
      .catch(() => undefined);
    if (!loaders?.size)
      return screen.say(loaders ? "There is no map among those files." : "Those files can't be read.", true);
    local = loaders;
    choice.replaceChildren(...Array.from(loaders.keys(), (path) => element("option", path)));
    choice.parentElement!.hidden = loaders.size < 2;
    choose();
  };
  const choose = (): void => screen.open([...local!.values()][choice.selectedIndex]!, false);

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
      () => local ?? screen.open(fetchMap, true),
      () => local ?? screen.say("The command has stopped, so changes to the map no longer show."),
    );
    screen.open(fetchMap, false);
  } else if (named === null) {
    screen.say("Drop a map here with its tilesets and images, or a whole folder.");
  } else {
    screen.open(loaderFor(named), false);
  }
}
