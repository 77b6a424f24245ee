import type { MapImage } from "../../core/image.ts";
import { overLimit } from "../../core/limits.ts";
import type { Source } from "../source.ts";

/**
 * Loads an image that is named at `at`. Paths start from the project, even in a level's own file. The stated size
 * stands in if the image can't be had.
 */
export async function readImage(
  project: Source,
  at: Source,
  source: string,
  stated: { width?: number | undefined; height?: number | undefined } = {},
): Promise<MapImage> {
  const { context } = project;
  const { width = 0, height = 0 } = stated;
  if (Math.max(width, height) > context.limits.imageSide)
    throw at.error(
      "limit",
      `At ${width}x${height} pixels, the image's side is ${overLimit(context.limits, "imageSide")}`,
    );
  const from = at.file === project.file ? at.place : project.place;
  return context.image({ source, ...stated, everyFrame: true }, from);
}
