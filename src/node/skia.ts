import type * as Skia from "@napi-rs/canvas";
import { TilewrightError } from "../core/errors.ts";

let loading: Promise<typeof Skia | undefined> | undefined;

/** Skia, or undefined where that optional dependency is not installed. */
export function findSkia(): Promise<typeof Skia | undefined> {
  return (loading ??= import("@napi-rs/canvas").catch(() => undefined));
}

/** Skia, or an error that says how to get it. */
export async function requireSkia(): Promise<typeof Skia> {
  const skia = await findSkia();
  if (skia) return skia;
  throw new TilewrightError("unavailable", "Drawing in Node needs Skia. Run: npm install @napi-rs/canvas");
}
