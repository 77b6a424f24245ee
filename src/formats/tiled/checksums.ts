/** The checksum that ends a zlib stream. */
export function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  // In this many steps the sums stay within 31 bits.
  for (let start = 0; start < bytes.length; start += 2048) {
    const end = Math.min(start + 2048, bytes.length);
    for (let i = start; i < end; i++) {
      low += bytes[i]!;
      high += low;
    }
    low %= 65521;
    high %= 65521;
  }
  return ((high << 16) | low) >>> 0;
}

/** Four tables of 256: what a byte adds to the checksum when it is followed by none, one, two or three more. */
const CRC_TABLES = Int32Array.from({ length: 1024 }, (_, index) => {
  let crc = index & 0xff;
  for (let bits = 8 + 8 * (index >> 8); bits > 0; bits--) crc = (0xedb88320 & -(crc & 1)) ^ (crc >>> 1);
  return crc;
});

/** The checksum of a gzip stream. */
export function crc32(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const odd = bytes.length & 3;
  let crc = -1;
  for (let i = 0; i < odd; i++) crc = CRC_TABLES[(crc ^ bytes[i]!) & 0xff]! ^ (crc >>> 8);
  for (let i = odd; i < bytes.length; i += 4) {
    crc ^= words.getInt32(i, true);
    crc =
      CRC_TABLES[768 + (crc & 0xff)]! ^
      CRC_TABLES[512 + ((crc >>> 8) & 0xff)]! ^
      CRC_TABLES[256 + ((crc >>> 16) & 0xff)]! ^
      CRC_TABLES[crc >>> 24]!;
  }
  return ~crc >>> 0;
}
