/** Counts of the changes that are no edits, and so reach no observer. A cache that relies on an observer compares these too. */
export const unreported = {
  /** A tileset has been given the images that its file means. */
  images: 0,
  /** An entity has begun or ceased to stand in for an object. */
  standIns: 0,
};
