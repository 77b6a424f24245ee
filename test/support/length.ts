import { inject } from "vitest";

/** Whether this is `npm run test:release`, which also runs what is slow and rarely breaks. */
export const AT_FULL_LENGTH = inject("atFullLength");

/** How many random cases, or turns of a loop, to run: all before a release, and otherwise the first fifth. */
export const runs = (all) => (AT_FULL_LENGTH ? all : Math.ceil(all / 5));
