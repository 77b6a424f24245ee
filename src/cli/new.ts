import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { type Command, Option } from "commander";
import { quote, TilewrightError } from "../core/errors.ts";
import { MANIFEST, PACKAGE_ROOT, packSelf } from "./own-package.ts";
import { printable } from "./terminal.ts";

/** Each is a folder of `templates` that is laid over `common`, with the packages that it adds. */
const TEMPLATES = { plain: [], phaser: ["phaser"] };
type Template = keyof typeof TEMPLATES;

/** npm drops a `.gitignore` from a package, and our own tools would obey a `tsconfig.json`. */
const RENAMED: Partial<Record<string, string>> = {
  _gitignore: ".gitignore",
  "_tsconfig.json": "tsconfig.json",
};

/** The contents of files, by their paths in the game's folder. */
type Files = Map<string, string | Uint8Array>;

/** `tilewright new`. */
export function addNewCommand(program: Command): void {
  program
    .command("new")
    .description("make a small game to start from, with a map, art and a hero")
    .argument("<folder>", "a new or empty folder")
    .addOption(
      new Option("--template <name>", "plain needs no engine; phaser is the same game on Phaser")
        .choices(Object.keys(TEMPLATES))
        .default("plain"),
    )
    .action(async (folder: string, { template }: { template: Template }, command: Command) => {
      if (folder === "") command.error("error: the folder's name is empty.");
      const files: Files = new Map([...filesOf("common"), ...filesOf(template)]);
      checkRoom(folder, files);
      const archive = `vendor/tilewright-${MANIFEST.version}.tgz`;
      files.set(archive, await packSelf()).set("package.json", manifestFor(template, archive));
      writeAllOrNone(folder, files);

      const name = printable(folder);
      const enter =
        path.resolve(folder) === process.cwd()
          ? ""
          : `  cd ${/^[\w./-]+$/.test(name) ? name : `"${name}"`}\n`;
      console.log(`Made a game in ${name}. To play it:\n\n${enter}  npm install\n  npm start\n`);
      console.log("Then `npm run edit` opens its map, and `npm run build` makes it ready to publish.");
    });
}

function filesOf(part: Template | "common"): Files {
  const folder = path.join(PACKAGE_ROOT, "dist", "templates", part);
  return new Map(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => statSync(path.join(folder, name)).isFile())
      .map((name) => [RENAMED[name] ?? name, readFileSync(path.join(folder, name))]),
  );
}

function manifestFor(template: Template, archive: string): string {
  const asTested = (names: string[]): object =>
    Object.fromEntries(names.map((name) => [name, MANIFEST.devDependencies[name]]));
  const manifest = {
    private: true,
    type: "module",
    scripts: { start: "vite --open", edit: "tilewright edit maps/town.tmx", build: "tsc && vite build" },
    dependencies: { ...asTested(TEMPLATES[template]), tilewright: `file:${archive}` },
    devDependencies: asTested(["typescript", "vite"]),
  };
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

/** Hidden files such as `.git` may be there already, unless the game has one of that name. */
function checkRoom(folder: string, files: Files): void {
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    throw unwritable(folder, error);
  }
  const taken = names.find((name) => !name.startsWith(".") || files.has(name));
  if (taken !== undefined)
    throw new TilewrightError("conflict", `It already holds ${quote(taken)}. Name a new or empty folder.`, {
      file: folder,
    });
}

/** Replaces no file, even one that came after the check. If a write fails, what was made is removed. */
function writeAllOrNone(folder: string, files: Files): void {
  const made: string[] = [];
  try {
    for (const [name, content] of files) {
      const file = path.resolve(folder, name);
      const newFolder = mkdirSync(path.dirname(file), { recursive: true });
      if (newFolder) made.push(newFolder);
      const handle = openSync(file, "wx");
      made.push(file);
      try {
        writeFileSync(handle, content);
      } finally {
        closeSync(handle);
      }
    }
  } catch (error) {
    for (const each of made) rmSync(each, { recursive: true, force: true });
    throw unwritable(folder, error);
  }
}

function unwritable(folder: string, cause: unknown): TilewrightError {
  const reason = `No game can be made there, and nothing was changed (${(cause as Error).message}).`;
  return new TilewrightError("unwritable", reason, { file: folder }, { cause });
}
