// An oxlint plugin that holds each folder to its row of the table in .oxlintrc.json.
// It is JavaScript because oxlint loads it with Node, and Node 20 reads no TypeScript.

import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const SRC = fileURLToPath(new URL("../../src", import.meta.url));

/** The row that a file belongs to: the longest that its path starts with, or failing that the path itself. */
function rowOf(table, file) {
  const path = relative(SRC, file).replaceAll(sep, "/");
  const rows = Object.keys(table).filter((row) => `${path}/`.startsWith(`${row}/`));
  return rows.toSorted((a, b) => b.length - a.length)[0] ?? path;
}

/** What an import counts as in the table, or undefined for another package. */
function targetOf(table, file, specifier) {
  if (isBuiltin(specifier) || specifier.startsWith("node:")) return "node:*";
  if (specifier.split("/")[0] === "tilewright") return "tilewright";
  return specifier.startsWith(".") ? rowOf(table, resolve(dirname(file), specifier)) : undefined;
}

/** A row may name only the rows above it, so that the table can have no cycle. */
function checkOrder(table) {
  const rows = Object.keys(table);
  for (const [index, row] of rows.entries()) {
    const below = table[row].split(" ").find((target) => rows.indexOf(target) >= index);
    if (below) throw new Error(`In the table of imports, ${row} names ${below}, which is not above it.`);
  }
}

const imports = {
  meta: { schema: [{ type: "object", additionalProperties: { type: "string" } }] },
  create({ filename, options: [table], report }) {
    checkOrder(table);
    const row = rowOf(table, filename);
    if (!Object.hasOwn(table, row))
      return { Program: (node) => report({ node, message: `${row} has no row in the table of imports.` }) };

    const check = ({ source }) => {
      // A specifier that is put together at run time is judged by how it starts.
      const specifier = source?.value ?? source?.quasis?.[0].value.cooked;
      const target = specifier && targetOf(table, filename, specifier);
      if (target && target !== row && !table[row].split(" ").includes(target))
        report({
          node: source,
          message: `${row} may not import ${target}. See the table in .oxlintrc.json.`,
        });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: "tilewright" }, rules: { imports } };
