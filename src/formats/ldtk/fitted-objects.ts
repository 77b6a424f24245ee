import { MapObject } from "../../core/map-object.ts";
import { type Fittable, piecesOf } from "../../grid/fitted-pieces.ts";
import "../common-code.ts";

/** Has renderers lay out entities' pictures from now on. A reader calls it, so that a page with none lacks that code. */
export function drawFittedObjects(): void {
  (MapObject.prototype as Fittable).piecesOf = piecesOf;
}
