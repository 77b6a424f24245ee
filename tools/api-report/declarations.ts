import { readFileSync } from "node:fs";
import path from "node:path";
import { type ESTree, parseSync } from "vite";

/** Something that a declaration file names. */
export interface Declaration {
  readonly name: string;
  readonly file: string;
  /** With no comments, and nothing private. */
  readonly text: string;
  /** The names in it that may be those of other declarations. */
  readonly mentions: readonly string[];
}

/** What one declaration file has. */
interface Module {
  readonly own: Map<string, Declaration>;
  /** By local name: the file that it comes from, and its name there. Imports and re-exports alike. */
  readonly borrowed: Map<string, [file: string, name: string]>;
  readonly exported: Set<string>;
  /** The files of its `export *`. */
  readonly spread: string[];
}

const modules = new Map<string, Module>();

/** The names that a declaration file exports. */
export function exportsOf(file: string): string[] {
  const { exported, spread } = moduleAt(file);
  return [...exported, ...spread.flatMap(exportsOf)];
}

/** What a name means in a file, unless it is not the package's own. */
export function lookUp(file: string, name: string): Declaration | undefined {
  const { own, borrowed, spread } = moduleAt(file);
  const from = borrowed.get(name);
  return own.get(name) ?? (from ? lookUp(...from) : spread.map((each) => lookUp(each, name)).find(Boolean));
}

function moduleAt(file: string): Module {
  if (!modules.has(file)) modules.set(file, read(file));
  return modules.get(file)!;
}

function read(file: string): Module {
  const source = readFileSync(file, "utf8");
  const module: Module = { own: new Map(), borrowed: new Map(), exported: new Set(), spread: [] };
  const nameOf = (node: ESTree.ModuleExportName): string => ("name" in node ? node.name : node.value);

  for (const node of parseSync(file, source).program.body) {
    const named = "source" in node ? node.source?.value : undefined;
    const from = named?.startsWith(".")
      ? path.resolve(file, "..", named.replace(/\.[jt]s$/, ".d.ts"))
      : undefined;
    if (node.type === "ExportAllDeclaration") module.spread.push(from!);
    for (const each of "specifiers" in node ? node.specifiers : []) {
      if (each.type === "ExportSpecifier") module.exported.add(nameOf(each.exported));
      if (from && each.type === "ExportSpecifier")
        module.borrowed.set(nameOf(each.exported), [from, nameOf(each.local)]);
      if (from && each.type === "ImportSpecifier")
        module.borrowed.set(each.local.name, [from, nameOf(each.imported)]);
    }
    const declared = node.type === "ExportNamedDeclaration" ? node.declaration : node;
    const id =
      declared?.type === "VariableDeclaration"
        ? declared.declarations[0]!.id
        : declared && "id" in declared && declared.id;
    if (!declared || !id || id.type !== "Identifier") continue;
    if (declared !== node) module.exported.add(id.name);
    // Overloads, and a class with an interface of its name, are several statements.
    const text = [module.own.get(id.name)?.text, tidy(source.slice(declared.start, declared.end))]
      .filter(Boolean)
      .join("\n");
    const mentions = text.replace(/"[^"]*"/g, "").match(/\b[A-Z]\w*/g) ?? [];
    module.own.set(id.name, { name: id.name, file, text, mentions });
  }
  return module;
}

function tidy(text: string): string {
  return text
    .replace(/^\s*(?:\/\*[^]*?\*\/|#private;)\n/gm, "")
    .replace(/^declare /, "")
    .replaceAll("    ", "  ");
}
