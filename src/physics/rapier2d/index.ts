export {
  createRapier2dColliders,
  type Rapier2dColliderOptions,
  type Rapier2dColliders,
} from "./colliders.ts";
