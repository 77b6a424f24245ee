import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { isWritable, MAP_FORMATS } from "../core/map-formats.ts";
import { kindOfBytes, mayBeMap } from "../formats/kind/by-bytes.ts";
import { isAmbiguous, kindsByName } from "../formats/kind/by-name.ts";
import { writeAtomically } from "../node/atomic-write.ts";
import { isInside } from "../node/find-file.ts";
import { addHooks, CHECK_SETTING } from "./git-hooks.ts";
import { CONFLICTS_STATUS, git, TILESET_DRIVER } from "./git.ts";
import { printable } from "./terminal.ts";
import { openAlone, readVersion } from "./version-argument.ts";

const ATTRIBUTES = "merge=tilewright diff=tilewright";
const TILESET_ATTRIBUTES = `merge=${TILESET_DRIVER}`;

/** The attributes of the files that have an extension which nothing else has. */
const TELLING_EXTENSIONS = new Map([
  ...Object.values(MAP_FORMATS)
    .filter(({ writable, extensions }) => writable && !isAmbiguous(`.${extensions[0]}`))
    .map(
      ({ extensions, syntax }) =>
        [`.${extensions[0]}`, `${syntax === "binary" ? "-text " : ""}${ATTRIBUTES}`] as const,
    ),
  [".tsj", TILESET_ATTRIBUTES],
]);

const HELP = `
It changes this clone's own git settings, adds lines to the .gitattributes at
its top, and is safe to run again. Git then runs the installed package with
node, and fetches nothing.

It adds the hooks pre-merge-commit and post-rewrite, which name files that a
widened sheet has left with wrong tiles. If you have a hook of either name, or
core.hooksPath, it prints the line for you to add instead.

In a merge:
- Each version of a map is read in its own folder, with the tilesets and images
  of its own commit or stash. Paths follow files that one side has moved.
- A template merges as text. So does a tileset's file, unless one side widened
  its sheet or moved it to another folder. Then its tiles' data keeps its column
  and row, or is a conflict.
- A conflict that two branches settled differently comes back when they meet.
- If git does not tell which commit a version is from, as in git am, there is a
  conflict unless the sheets of every possible commit are cut alike.`;

/** `tilewright setup-git`. */
export function addSetupGitCommand(program: Command): void {
  program
    .command("setup-git")
    .description("have git merge this repository's maps cell by cell, and show their changes readably")
    .addHelpText("after", HELP)
    .action(async () => {
      const top = path.resolve(String(git(["rev-parse", "--show-toplevel"])).replace(/\n$/, ""));
      const lines = Array.from(
        TELLING_EXTENSIONS,
        ([extension, attributes]) => `*${extension} ${attributes}`,
      );
      lines.push(...(await linesForOtherFiles(top)));
      for (const [key, value] of Object.entries(settingsFor(top)))
        git(["config", "--local", "--replace-all", key, value]);
      const added = await addLines(path.join(top, ".gitattributes"), lines);

      console.log("Git now merges and compares maps with Tilewright in this clone.");
      if (added.length > 0) console.log("Commit .gitattributes, which has these new lines:");
      for (const line of added) console.log(`  ${printable(line)}`);
      for (const [hook, line] of await addHooks(top))
        console.log(
          `Your hooks are left as they are. To hear of maps that a widened sheet breaks, add this to ${hook}:\n  ${line}`,
        );
      console.log(
        "Run this again in each other clone, and after adding a map or tileset that ends in .tsx, .json or .xml.",
      );
    });
}

/** Git runs these with `sh`, at the top of the working tree. They name the package's own file, so nothing is ever fetched. */
function settingsFor(top: string): Record<string, string> {
  const main = installedMain();
  const [near, far] = [isInside(top, main) ? `./${path.relative(top, main)}` : main, main].map((file) =>
    shellQuote(file.replaceAll(path.sep, "/")),
  );
  // The first survives moving the clone. The second serves a linked working tree in which nothing is installed.
  const find = near === far ? `t=${far}` : `t=${near}; [ -f "$t" ] || t=${far}`;
  // Git takes whatever is left in %A, and without markers ours would pass for the result.
  const mark =
    '{ echo "<<<<<<< ours: Tilewright could not merge this file"; cat %A; echo; echo =======; cat %B; echo; echo ">>>>>>> theirs"; } >%O; cat %O >%A';
  const merge = (command: string): string =>
    `${find.replaceAll("%", "%%")}; node "$t" ${command} %O %A %B --path=%P; case $? in 0) exit 0;; ${CONFLICTS_STATUS}) exit 1;; esac; ${mark}; exit 1`;
  return {
    "merge.tilewright.name": "Tilewright's merge of maps",
    "merge.tilewright.driver": merge("git-merge"),
    "merge.tilewright.recursive": "tilewright-ancestors",
    "merge.tilewright-ancestors.name": "Tilewright's merge of the ancestors in a criss-cross merge",
    "merge.tilewright-ancestors.driver": merge("git-merge --ancestors"),
    [`merge.${TILESET_DRIVER}.name`]: "Tilewright's merge of tilesets",
    [`merge.${TILESET_DRIVER}.driver`]: merge("git-merge-tileset"),
    [CHECK_SETTING]: `${find}; node "$t" git-check; [ $? != ${CONFLICTS_STATUS} ]`,
    "diff.tilewright.textconv": `${find}; show() { node "$t" git-text -- "$1" 2>/dev/null || cat -- "$1"; }; show`,
  };
}

/** This command's file, by way of `node_modules` if it is installed there: pnpm's real path changes with each version. */
function installedMain(): string {
  const own = fileURLToPath(new URL("main.js", import.meta.url));
  for (const start of [process.cwd(), path.dirname(process.argv[1]!)]) {
    for (let folder = start; folder !== path.dirname(folder); folder = path.dirname(folder)) {
      const file = path.join(folder, "node_modules/tilewright/dist/cli/main.js");
      if (existsSync(file) && realpathSync(file) === realpathSync(own)) return file;
    }
  }
  return own;
}

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** The lines for the maps and tilesets whose names don't tell that they are. A pattern would catch package.json, or TypeScript. */
async function linesForOtherFiles(top: string): Promise<string[]> {
  const names = String(git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"], top))
    .split("\0")
    .filter(
      (name) =>
        (kindsByName(name).includes("tileset") || TELLING_EXTENSIONS.has(path.extname(name).toLowerCase())) &&
        !TELLING_EXTENSIONS.has(path.extname(name)) &&
        !/(?:^|\/)node_modules\//.test(name),
    );
  const lines: string[] = [];
  for (const name of new Set(names.toSorted())) {
    try {
      const file = path.join(top, name);
      const bytes = await readVersion(file);
      if (kindOfBytes(bytes) === "tileset") lines.push(`${patternOf(name)} ${TILESET_ATTRIBUTES}`);
      else if (mayBeMap(bytes)) {
        const { format } = await openAlone(file);
        if (isWritable(format)) lines.push(`${patternOf(name)} ${ATTRIBUTES}`);
      }
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
    }
  }
  return lines;
}

/** The pattern of .gitattributes that matches one file. */
function patternOf(name: string): string {
  const glob = `/${name.replace(/[\\*?[]/g, "\\$&")}`;
  if (!/[\s"\p{Cc}]/u.test(glob)) return glob;
  // oxlint-disable-next-line no-control-regex
  return `"${glob.replace(/["\\]/g, "\\$&").replace(/[\0-\x1f]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

/** Adds the lines that a file lacks, and gives those. All its other bytes stay. */
async function addLines(file: string, lines: readonly string[]): Promise<string[]> {
  const old = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return Buffer.alloc(0);
    throw new TilewrightError("unreadable", `Can't read the file: ${error.message}.`, { file });
  });
  const text = old.toString();
  const present = new Set(text.split("\n").map((line) => line.trim()));
  const missing = lines.filter((line) => !present.has(line));
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const added = (text === "" || text.endsWith("\n") ? "" : end) + missing.join(end) + end;
  if (missing.length > 0) await writeAtomically(file, Buffer.concat([old, Buffer.from(added)]));
  return missing;
}
