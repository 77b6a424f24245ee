import { format } from "node:util";
import { vi } from "vitest";
import { runCommand } from "../../src/cli/run.ts";
import { tilewright } from "./command.ts";
import { AT_FULL_LENGTH } from "./length.ts";

/**
 * Gives what `tilewright` does, but runs the command in this process, since starting one takes ten times as long as
 * most commands. Before a release it does start the built command. Only one may run at a time.
 */
export async function inProcess(...args) {
  if (AT_FULL_LENGTH) return tilewright(...args);
  const printed = { stdout: "", stderr: "" };
  const keep = (stream) => (text) => Boolean((printed[stream] += text));
  const keepLine =
    (stream) =>
    (...values) =>
      keep(stream)(`${format(...values)}\n`);
  const taps = [
    vi.spyOn(process.stdout, "write").mockImplementation(keep("stdout")),
    vi.spyOn(process.stderr, "write").mockImplementation(keep("stderr")),
    // Vitest's console does not write to those.
    vi.spyOn(console, "log").mockImplementation(keepLine("stdout")),
    vi.spyOn(console, "warn").mockImplementation(keepLine("stderr")),
    vi.spyOn(console, "error").mockImplementation(keepLine("stderr")),
  ];
  try {
    await runCommand(args);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.exitCode = undefined;
    for (const tap of taps) tap.mockRestore();
  }
}
