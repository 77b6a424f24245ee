import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin, ResolvedConfig } from "vite";
import { checkKeys, messageOf, TilewrightError } from "../core/errors.ts";
import type { LoadOptions } from "../io/options.ts";
import { nodePlatform } from "../node/platform.ts";
import { FreshTypes, type TypesOptions } from "./fresh-types.ts";
import { type Imported, packMap } from "./pack.ts";
import { recheckChanges } from "./recheck.ts";

/** How the plugin reads maps. All but `types` mean what they do for `loadMap`. */
export interface TilewrightPluginOptions extends Pick<
  LoadOptions,
  "project" | "keepColumns" | "limits" | "root"
> {
  /** Keeps the types of a project, or of several, up to date: at the start, at each save and in a build. */
  types?: TypesOptions | readonly TypesOptions[] | undefined;
}

/** The id of a map's module holds what was imported, encoded so that other plugins can't take it for JSON or TypeScript. */
const PREFIX = "\0tilewright-map:";
/** A module that only a game with a saved patch downloads. */
const PATCHER = "\0tilewright-patcher";
const KINDS = ["map", "tileset"] as const;
/** The files that need no query. `.tsx` is not among them, since it is also code. */
const EXTENSIONS = { map: /\.(?:tmx|tmj|twmap)$/i, tileset: /\.tsj$/i };
const RUNTIME = nodePlatform.absolute(fileURLToPath(import.meta.url).replace(/plugin(\.\w+)$/, "runtime$1"));

/**
 * Lets Vite import maps: `.tmx`, `.tmj` and `.twmap` files, and any other whose path ends in `?map`. The import is a
 * function that loads the map. A build ships it as `.twmap` with its images, and in development a save swaps it
 * into the running game.
 *
 * A `.tsj` file, or any other whose path ends in `?tileset`, gives a function that loads a tileset. It ships in the same
 * way, and a save reloads the page.
 *
 * A map's tilesets, templates and class defaults go into the `.twmap`, and linked layers become copies. An Aseprite file, or a
 * map that serves as an image, ships as it is and is drawn in the page. Files that only a property names are not
 * shipped. A path with a leading slash is also looked for in `public/`, and a missing image is a warning.
 *
 * A save reloads the page if it changes the orientation, the tile size or a picture of an image collection.
 *
 * @example export default defineConfig({ plugins: [tilewright()] });
 */
export function tilewright(all: TilewrightPluginOptions = {}): Plugin {
  checkKeys("The Vite plugin", all, ["project", "keepColumns", "limits", "root", "types"]);
  const { types = [], ...options } = all;
  const typeFiles = [types].flat().map((each) => new FreshTypes(each, options));
  /** The files that each module was made from. */
  const inputs = new Map<string, Set<string>>();
  let config: ResolvedConfig;
  let watch: ((file: string) => void) | undefined;

  return {
    name: "tilewright",
    enforce: "pre",
    // Vite can't see these imports in advance, and finding them late would reload the page.
    config: () =>
      RUNTIME.includes("/node_modules/")
        ? { optimizeDeps: { include: ["tilewright", "tilewright/edit"] } }
        : undefined,
    configResolved: (resolved) => void (config = resolved),
    async configureServer({ watcher }) {
      watch = (file) => watcher.add(file);
      recheckChanges(watcher, (file) =>
        [...inputs.values(), ...typeFiles.map((each) => each.inputs)].some((files) =>
          files.has(nodePlatform.absolute(file)),
        ),
      );
      // A project that is broken for now must not stop the server. The last good types stay.
      const refresh = (each: FreshTypes): Promise<unknown> =>
        each.refresh(config, watch!).catch((error: unknown) => config.logger.error(messageOf(error)));
      const onSave = (file: string): void => {
        for (const each of typeFiles) if (each.inputs.has(nodePlatform.absolute(file))) void refresh(each);
      };
      watcher.on("add", onSave).on("change", onSave);
      await Promise.all(typeFiles.map(refresh));
    },

    async buildStart() {
      if (config.command !== "build") return;
      await Promise.all(
        typeFiles.map((each) => each.refresh(config, (file) => this.addWatchFile(file))),
      ).catch((error: unknown) =>
        this.error(error instanceof TilewrightError ? error.message : (error as Error)),
      );
    },

    async resolveId(source, importer) {
      if (source === PATCHER) return source;
      const [name = "", search] = source.split("?");
      const query = new URLSearchParams(search);
      const kind = KINDS.find((each) =>
        search === undefined ? EXTENSIONS[each].test(name) : query.has(each),
      );
      if (!kind || source.startsWith(PREFIX)) return undefined;
      const found = await this.resolve(name, importer);
      if (!found || found.id.startsWith(PREFIX)) return found;
      const imported: Imported = { kind, file: found.id, level: query.get("level") ?? undefined };
      return PREFIX + Buffer.from(JSON.stringify(imported)).toString("base64url");
    },

    async load(id) {
      if (id === PATCHER) return 'export { applyPatch } from "tilewright/edit";';
      if (!id.startsWith(PREFIX)) return undefined;
      const imported = JSON.parse(Buffer.from(id.slice(PREFIX.length), "base64url").toString()) as Imported;
      const files = new Set<string>();
      inputs.set(id, files);
      const { location, contents, idsLast, faults } = await packMap(imported, config, {
        ...options,
        onWarning: ({ message }) => this.warn(message),
        onRead: (input) => {
          files.add(input);
          if (watch) watch(input);
          else this.addWatchFile(input);
        },
      }).catch((error: unknown) =>
        this.error(error instanceof TilewrightError ? error.message : (error as Error)),
      );

      const emits = config.command === "build" && this.environment.config.consumer === "client";
      const urls = Array.from(contents, ([name, source]) => {
        const asset = path.posix.basename(name === location ? name.replace(/(?:\.\w+)?$/, ".twmap") : name);
        const url = emits
          ? `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: "asset", name: asset, source })}`
          : `"data:;base64,${Buffer.from(source).toString("base64")}"`;
        return `[${JSON.stringify(name)}, ${url}]`;
      });
      const isServed = config.command === "serve";
      return [
        'import * as core from "tilewright";',
        `import { loaderOf, swapIn, tilesetLoaderOf } from ${JSON.stringify(RUNTIME)};`,
        `const version = { location: ${JSON.stringify(location)}, idsLast: ${JSON.stringify(idsLast)}, urls: new Map([${urls.join(", ")}]) };`,
        ...(isServed ? [`version.faults = new Map(${JSON.stringify([...faults])});`] : []),
        // A tileset's module accepts no update, since the game may have generated anything from its tiles.
        ...(isServed && imported.kind === "map" ? HOT_SWAP : []),
        imported.kind === "map"
          ? `export default loaderOf(core, () => import(${JSON.stringify(PATCHER)}), version, import.meta.hot?.data);`
          : "export default tilesetLoaderOf(core, version);",
      ].join("\n");
    },

    hotUpdate({ file, modules }) {
      const { moduleGraph } = this.environment;
      const maps = [...inputs].flatMap(
        ([id, files]) => (files.has(file) && moduleGraph.getModuleById(id)) || [],
      );
      return maps.length > 0 ? [...modules, ...maps] : undefined;
    },
  };
}

const HOT_SWAP = [
  'import * as edit from "tilewright/edit";',
  "if (import.meta.hot) {",
  "  import.meta.hot.accept();",
  "  swapIn(core, edit, version, import.meta.hot.data).catch((error) => import.meta.hot.invalidate(error.message));",
  "}",
];
