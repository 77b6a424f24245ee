// At full length, slow property tests, fuzzing and long loops run all their cases and not the first fifth. The package
// is also installed from a git URL, Jest is run, and Firefox runs all of test/drawing but canvas.test.ts. The command
// always runs as built, and the browser is the full one. Otherwise a test runs the command with `inProcess`, unless the
// process itself is what it tests.

import { inject } from "vitest";

/** Whether this is `npm run test:release`, which also runs what is slow and rarely breaks. */
export const AT_FULL_LENGTH = inject("atFullLength");

/** How many random cases, or turns of a loop, to run: all before a release, and otherwise the first fifth. */
export const runs = (all) => (AT_FULL_LENGTH ? all : Math.ceil(all / 5));
