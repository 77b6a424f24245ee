import type { Layer } from "../../core/layer.ts";
import { boolean, maybe } from "../scalars.ts";
import type { Instance } from "./instance.ts";

/** Marks a layer that LDtk shrinks or enlarges by its parallax, as it does unless told not to. */
export function withScaling<T extends Layer>(layer: T, { definition, look }: Instance): T {
  const scales = definition.at("parallaxScaling").parse(maybe(boolean)) ?? true;
  if (scales && (look.parallaxX !== 1 || look.parallaxY !== 1)) layer.properties.set("parallaxScaling", true);
  return layer;
}
