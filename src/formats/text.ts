/** Decodes a text file as people save it: UTF-8 or UTF-16, with or without a byte-order mark, or a Windows code page. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decodeLegacy(bytes);
  }
}

const WINDOWS_1252_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function decodeLegacy(bytes: Uint8Array): string {
  // Some versions of Node decode Windows-1252 as Latin-1, which lacks its quotes and dashes.
  const western = new TextDecoder("windows-1252")
    .decode(bytes)
    .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252_HIGH[char.charCodeAt(0) - 0x80]!);
  const declared = /^\s*<\?xml[^>]*encoding=["']([\w-]+)/.exec(western.slice(0, 200))?.[1];
  try {
    const decoder = new TextDecoder(declared);
    return /^(?:utf|windows-1252)/.test(decoder.encoding) ? western : decoder.decode(bytes);
  } catch {
    return western;
  }
}

/** Makes a function that gives the line, counted from 1, of an offset into a text. The text is scanned once, on first use. */
export function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\n|\r(?!\n)/g), ({ index }) => index);
    let low = 0;
    let high = breaks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (breaks[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
