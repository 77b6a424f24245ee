import type { IdRegister } from "../../core/id-register.ts";
import type { Layer } from "../../core/layer.ts";
import type { MapObject } from "../../core/map-object.ts";
import { type Directory, FIRST_PEER_ID, ID_END } from "./directory.ts";
import { idOfKey } from "./patch.ts";

/** Gives a layer or object that a patch adds the id in its key, and returns whether it could. If not, it gets a new one. */
export function admitNewcomer<T extends Layer | MapObject>(
  register: IdRegister<T>,
  directory: Directory<T>,
  item: T,
  key: string,
  isTaken: boolean,
): boolean {
  const id = idOfKey(key);
  // The peer that made it will count on from there, so this map must not.
  if (id >= FIRST_PEER_ID) directory.share();
  const isFree = !isTaken && id !== 0 && id < Math.max(ID_END, register.next);
  if (isFree) directory.enter(Object.assign(item, { id }), key);
  register.admitAs(item, isFree ? id : register.reserve());
  return isFree;
}
