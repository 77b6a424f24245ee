export { createMatterColliders, type MatterColliderOptions, type MatterColliders } from "./colliders.ts";
