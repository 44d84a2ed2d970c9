/** Java's `trim`: it strips characters up to U+0020 only, so a no-break space stays. */
export function javaTrim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}

export function isBlank(text: string | null | undefined): boolean {
  return !text || javaTrim(text) === '';
}

const surrogate = /[\ud800-\udfff]/;
const loneSurrogates = /\p{Surrogate}/gu;

/** The text as Java's UTF-8 encoder sees it: half a surrogate pair becomes `?`. */
export function encodable(text: string): string {
  return surrogate.test(text) ? text.replace(loneSurrogates, '?') : text;
}

const encoder = new TextEncoder();
const slabSize = 16 * 1024;
let slab = new Uint8Array(slabSize);
let slabUsed = 0;

/** Small arrays share a slab, because allocating a buffer for each costs more than filling it. */
export function utf8(text: string): Uint8Array {
  const most = text.length * 3;
  if (most > slabSize / 4) return encoder.encode(text);
  if (slabUsed + most > slabSize) {
    slab = new Uint8Array(slabSize);
    slabUsed = 0;
  }
  const start = slabUsed;
  slabUsed += encoder.encodeInto(text, slab.subarray(start)).written;
  return slab.subarray(start, slabUsed);
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Keeps a byte-order mark as a character, and replaces bytes that are not UTF-8. */
export function fromUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

// eslint-disable-next-line no-control-regex -- JSON escapes exactly these
const needsCare = /["\\\u0000-\u001f\ud800-\udfff]/;

/** A JSON string as Jackson writes it, which differs from JavaScript's in the case of its hex escapes. */
export function jsonString(text: string): string {
  if (!needsCare.test(text)) return `"${text}"`;
  return JSON.stringify(encodable(text)).replace(/\\(?:u(....)|.)/g, (escape, hex?: string) =>
    hex ? `\\u${hex.toUpperCase()}` : escape,
  );
}

/** Java reads the decimal digits of any script in a whole number. Each script's run from zero to nine. */
export function asciiDigits(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    let below = 0;
    while (/\p{Nd}/u.test(String.fromCharCode(digit.charCodeAt(0) - below - 1))) below++;
    return digit.length === 1 ? String(below % 10) : digit;
  });
}
