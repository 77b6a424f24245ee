import type * as Skia from "@napi-rs/canvas";
import { TilewrightError } from "../core/errors.ts";

// A bundler that followed this import would fail on Skia's binary, and Vite and webpack warn unless told.
const importUnbundled = (name: string): Promise<unknown> =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ name);

let loading: Promise<typeof Skia> | undefined;

/** Skia, or an error that says how to get it. */
export function requireSkia(): Promise<typeof Skia> {
  return (loading ??= (importUnbundled("@napi-rs/canvas") as Promise<typeof Skia>).catch((cause: unknown) => {
    const reason = "Drawing in Node needs Skia. Run: npm install @napi-rs/canvas";
    throw new TilewrightError("unavailable", reason, {}, { cause });
  }));
}

/** Skia, or undefined where that optional dependency is not installed. */
export function findSkia(): Promise<typeof Skia | undefined> {
  return requireSkia().catch(() => undefined);
}
