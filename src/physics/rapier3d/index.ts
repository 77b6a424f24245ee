export {
  createRapier3dColliders,
  type Rapier3dColliderOptions,
  type Rapier3dColliders,
} from "./colliders.ts";
