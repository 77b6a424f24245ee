import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.ts";

const pages = readdirSync(`${ROOT}docs`, { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name.replaceAll(path.sep, "/")}`);
const proseOf = (file) => readFileSync(path.resolve(ROOT, file), "utf8").replace(/^```[^]*?^```/gm, "");
const anchorsOf = (file) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .trim()
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link of the manual leads somewhere, and the README lists every page", () => {
  const broken = ["README.md", ...pages].flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g))
      .filter(([, name, anchor]) => {
        const file = name ? path.resolve(ROOT, page, "..", name) : ROOT + page;
        return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(pages.filter((page) => !proseOf("README.md").includes(`(${page})`))).toEqual([]);
});
