import { cpSync } from "node:fs";
import { ROOT } from "./command.ts";
import { folderWith } from "./folder.ts";

/** A copy of the harbour fixtures, with some more files, until the end of the test. */
export function harbour(files = {}) {
  const at = folderWith(files);
  cpSync(`${ROOT}test/fixtures/harbour`, at(), { recursive: true, force: false });
  return at;
}

/** Options that gather the messages of warnings. */
export function listening(options = {}) {
  const warnings = [];
  return [{ ...options, onWarning: ({ message }) => warnings.push(message) }, warnings];
}
