import * as fc from "fast-check";

fc.configureGlobal({ seed: Number(import.meta.env.VITE_SEED ?? 1), numRuns: 60 });
