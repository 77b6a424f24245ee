/** What -1 becomes in base64 cells, and when Tiled saves a map that held it. No tileset reaches this id. */
export const UNSIGNED_MINUS_ONE = 0xffffffff;

/** Whether a cell holds -1, which many exporters write for an empty one. */
export function isMinusOne(cell: unknown): boolean {
  return cell === -1 || cell === "-1";
}
