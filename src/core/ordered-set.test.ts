import { expect, test } from "vitest";
import { OrderedSet } from "./ordered-set.ts";

test("agrees with an array as it grows over many runs, empties and grows again", () => {
  let seed = 1;
  const below = (end: number) => (seed = (seed * 48271) % 0x7fffffff) % end;
  const set = new OrderedSet<number>();
  const plain: number[] = [];
  const [found, wanted] = [[], []];
  let next = 0;
  const insert = (index: number) => (set.insert(next, index), plain.splice(index, 0, next++));
  for (let made = 0; made < 600; made++) insert(made);
  for (const growth of [8, 0, 7, 5]) {
    for (let step = 0; step < 3000; step++) {
      const { length } = plain;
      if (below(10) < growth) insert([0, length, below(length + 1)][below(3)]);
      else if (length > 0) {
        const index = below(length);
        found.push(set.indexOf(plain[index]));
        wanted.push(index);
        set.delete(plain.splice(index, 1)[0]);
      }
      if (step % 199 > 0) continue;
      found.push(set.size, set.list.join());
      wanted.push(plain.length, plain.join());
    }
  }
  expect(found).toEqual(wanted);
});

test("a list that is held grows at its end, and is spared every other edit", () => {
  const set = new OrderedSet<string>();
  const held = set.list;
  set.insert("a", 0);
  set.insert("b", 1);
  expect(set.list).toBe(held);
  set.delete("a");
  set.insert("c", 1);
  expect([held, set.list]).toEqual([
    ["a", "b"],
    ["b", "c"],
  ]);
});
