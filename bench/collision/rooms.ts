/** Rooms of 16x16 cells, walls included, with one door in each wall. `place` says how far along it, from 0 up to 1. */
export function rooms(side: number, place: () => number): Uint8Array {
  const cells = Uint8Array.from({ length: side * side }, (_, index) =>
    Number((index % side) % 16 === 0 || Math.floor(index / side) % 16 === 0),
  );
  const along = (): number => 1 + Math.floor(place() * 15);
  for (let row = 0; row < side; row += 16) {
    for (let col = 0; col < side; col += 16) {
      if (row > 0) cells[row * side + col + along()] = 0;
      if (col > 0) cells[(row + along()) * side + col] = 0;
    }
  }
  return cells;
}
