import { crc32 as nativeCrc32 } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { crc32 } from "../tiled/checksums.ts";
import { ByteReader } from "./bytes.ts";

test("numbers that are read together are those read one by one, and fail in the same way", () => {
  const outcome = (bytes, count, read) => {
    const [from, out] = [new ByteReader(bytes), new Int32Array(count)];
    try {
      read(from, out);
      return [out, from.left];
    } catch (error) {
      return error.message;
    }
  };
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 24, size: "max" }), fc.nat(12), (bytes, count) => {
      expect(outcome(bytes, count, (from, out) => from.uints(out))).toEqual(
        outcome(bytes, count, (from, out) => out.forEach((_, at) => (out[at] = from.uint()))),
      );
    }),
    { numRuns: 1000 },
  );
});

test("the checksum is zlib's, at any length and offset", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40, size: "max" }), fc.nat(4), (bytes, start) => {
      expect(crc32(bytes.subarray(start))).toBe(nativeCrc32(bytes.subarray(start)));
    }),
  );
});
