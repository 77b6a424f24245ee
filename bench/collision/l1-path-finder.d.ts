// As much of these two packages as the benchmark uses. They have no types of their own.

declare module "ndarray" {
  export default function ndarray(data: Uint8Array, shape: number[], stride: number[]): object;
}

declare module "l1-path-finder" {
  export default function createPlanner(grid: object): {
    /** Returns the path's length, and adds its corners to `path`. */
    search(x: number, y: number, toX: number, toY: number, path: number[]): number;
  };
}
