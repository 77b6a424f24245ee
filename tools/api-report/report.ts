import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Declaration, exportsOf, lookUp } from "./declarations.ts";

const inPackage = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/** Where the report is kept. */
export const REPORT_FILE = inPackage("api-report.txt");

/** Lists what the built package offers: every export, the types that those reach, and the command's flags. */
export async function writeReport(): Promise<string> {
  const { exports } = JSON.parse(readFileSync(inPackage("package.json"), "utf8")) as {
    exports: Record<string, string | { types: string }>;
  };
  const listed = new Set<Declaration>();
  const sections = [
    "The public API. `npm run api` writes this file, and `npm test` fails while it is out of date.",
  ];
  const byName = (a: Declaration, b: Declaration): number =>
    a.name.localeCompare(b.name, "en") || a.text.localeCompare(b.text, "en");

  for (const [entry, target] of Object.entries(exports)) {
    const types = typeof target === "string" ? target.replace(/\.js$/, ".d.ts") : target.types;
    if (!types.endsWith(".d.ts")) continue;
    const file = inPackage(types);
    const declarations = exportsOf(file)
      .map((name) => lookUp(file, name)!)
      .toSorted(byName);
    const ambient = readFileSync(file, "utf8").match(/^declare module "[^"]*"/gm) ?? [];
    for (const each of declarations) listed.add(each);
    sections.push(`==== tilewright${entry.slice(1)}`, ...ambient, ...declarations.map(({ text }) => text));
  }

  const reached = new Set(listed);
  for (const { file, mentions } of reached) {
    for (const found of mentions.map((name) => lookUp(file, name))) if (found) reached.add(found);
  }
  const unnamed = [...reached].filter((each) => !listed.has(each)).toSorted(byName);
  sections.push("==== Not exported, but part of what is", ...unnamed.map(({ text }) => text));
  return `${[...sections, "==== The command", ...(await usageOf([]))].join("\n\n")}\n`;
}

/** The usage line and the flags of a command, and then those of its own commands. */
async function usageOf(words: string[]): Promise<string[]> {
  const { stdout } = await promisify(execFile)(process.execPath, [
    inPackage("dist/cli/main.js"),
    ...words,
    "--help",
  ]);
  const flags = stdout.match(/^ {2}-\S+(?: \S+)*/gm) ?? [];
  const names = stdout.split("Commands:")[1]?.match(/(?<=^ {2})(?!help)\w[\w-]*/gm) ?? [];
  const inner = await Promise.all(names.map((name) => usageOf([...words, name])));
  return [[stdout.split("\n")[0]!.replace("Usage: ", ""), ...flags].join("\n"), ...inner.flat()];
}
