import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

/** Writes files into a folder that lasts until the end of the test. Returns a function that gives paths in it. */
export function folderWith(files) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "tilewright-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const at = (name = "") => path.join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(
      at(name),
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  }
  return at;
}
