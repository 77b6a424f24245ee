import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { FORMATS } from "../io/save/save.ts";
import { writeAtomically } from "../node/atomic-write.ts";
import { isInside } from "../node/find-file.ts";
import { CONFLICTS_STATUS, git } from "./git.ts";
import { printable } from "./terminal.ts";
import { openAlone, readVersion } from "./version-argument.ts";

const ATTRIBUTES = "merge=tilewright diff=tilewright";

/** `tilewright setup-git`. */
export function addSetupGitCommand(program: Command): void {
  program
    .command("setup-git")
    .description("have git merge this repository's maps cell by cell, and show their changes readably")
    .action(async () => {
      const top = path.resolve(String(git(["rev-parse", "--show-toplevel"])).replace(/\n$/, ""));
      const lines = [`*.tmx ${ATTRIBUTES}`, `*.tmj ${ATTRIBUTES}`, `*.twmap -text ${ATTRIBUTES}`];
      for (const name of await findOtherMaps(top)) lines.push(`${patternOf(name)} ${ATTRIBUTES}`);
      for (const [key, value] of Object.entries(settingsFor(top)))
        git(["config", "--local", "--replace-all", key, value]);
      const added = await addLines(path.join(top, ".gitattributes"), lines);

      console.log("Git now merges and compares maps with Tilewright in this clone.");
      if (added.length > 0) console.log("Commit .gitattributes, which has these new lines:");
      for (const line of added) console.log(`  ${printable(line)}`);
      console.log("Run this again in each other clone, and after adding a map that ends in .json or .xml.");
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
    '{ echo "<<<<<<< ours: Tilewright could not merge this map"; cat %A; echo; echo =======; cat %B; echo; echo ">>>>>>> theirs"; } >%O; cat %O >%A';
  const merge = (flag: string): string =>
    `${find.replaceAll("%", "%%")}; node "$t" git-merge %O %A %B --path=%P${flag}; case $? in 0) exit 0;; ${CONFLICTS_STATUS}) exit 1;; esac; ${mark}; exit 1`;
  return {
    "merge.tilewright.name": "Tilewright's merge of maps",
    "merge.tilewright.driver": merge(""),
    "merge.tilewright.recursive": "tilewright-ancestors",
    "merge.tilewright-ancestors.name": "Tilewright's merge of the ancestors in a criss-cross merge",
    "merge.tilewright-ancestors.driver": merge(" --ancestors"),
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

/** The maps whose names don't tell that they are. A pattern would also catch files such as package.json. */
async function findOtherMaps(top: string): Promise<string[]> {
  const names = String(git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"], top))
    .split("\0")
    .filter(
      (name) =>
        /\.(?:json|xml|tm[xj]|twmap)$/i.test(name) &&
        !/\.(?:tm[xj]|twmap)$|(?:^|\/)node_modules\//.test(name),
    );
  const maps: string[] = [];
  for (const name of new Set(names)) {
    try {
      const file = path.join(top, name);
      if (
        /\.(?:json|xml)$/i.test(name) &&
        !/tilewidth/i.test(
          Buffer.from(await readVersion(file))
            .toString()
            .replaceAll("\0", ""),
        )
      )
        continue;
      const { format } = await openAlone(file);
      if (FORMATS.some((each) => each === format)) maps.push(name);
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
    }
  }
  return maps.toSorted();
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
