/** Ids in delve.tsj, written by `npm run art`. A tile's gid is one more. */
export const TILES = {
  gem: 0,
  slime: 4,
  brazier: 8,
  sweep: 12,
  mushroom: 16,
  crystal: 17,
  bones: 18,
  rubble: 19,
};
