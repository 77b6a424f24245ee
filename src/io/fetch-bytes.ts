import { TilewrightError } from "../core/errors.ts";
import { type Limits, overLimit } from "../core/limits.ts";
import { concatenate } from "../formats/concatenate.ts";

/** The error for a file that is too large. */
export function fileTooLarge(limits: Limits): TilewrightError {
  return new TilewrightError("limit", `its size in bytes is ${overLimit(limits, "fileBytes")}`);
}

/** Downloads a file, and stops as soon as it proves too large. */
export async function fetchBytes(url: string, init: RequestInit, limits: Limits): Promise<Uint8Array> {
  const response = await fetch(url, init);
  const reader = response.body?.getReader();
  const parts: Uint8Array[] = [];
  let length = 0;
  try {
    if (!response.ok) {
      throw new TilewrightError(
        response.status === 404 ? "not-found" : "unreadable",
        `the server answered ${response.status}.`,
      );
    }
    if (Number(response.headers.get("content-length")) > limits.fileBytes) throw fileTooLarge(limits);
    for (let step = await reader?.read(); step?.value; step = await reader?.read()) {
      length += step.value.length;
      if (length > limits.fileBytes) throw fileTooLarge(limits);
      parts.push(step.value);
    }
  } catch (error) {
    reader?.cancel().catch(() => undefined);
    throw error;
  }
  return concatenate(parts);
}
