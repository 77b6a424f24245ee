import type { Session } from "../state/session.ts";

/** A map with more cells than this opens on a part of itself, where there is something to see. */
const MOST_FITTED = 256 * 256;

/** Shows the whole map; where it fits at actual size or more, at a round zoom. */
export function fit(session: Session): void {
  const { camera, map } = session;
  camera.fit(map, 16);
  const scale = camera.zoom * camera.pixelRatio;
  if (scale > 1)
    camera.zoom = Math.min(
      map.infinite ? 48 / Math.min(48, map.tileWidth) : 8,
      (scale < 2 ? Math.floor(scale * 4) / 4 : Math.floor(scale)) / camera.pixelRatio,
    );
  session.lookAt(camera);
}

/** The first view of a map. */
export function firstLook(session: Session): void {
  fit(session);
  const { map, camera } = session;
  const { width, height } = camera.boundsOf(map);
  if ((width * height) / (map.tileWidth * map.tileHeight * map.scale ** 2) > MOST_FITTED)
    session.viewport.zoomTo(1);
}
