const chunkSize = 8192;

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += chunkSize) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + chunkSize));
  }
  return btoa(binary);
}

const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const sextets = Int8Array.from({ length: 128 }, (_, code) => alphabet.indexOf(String.fromCharCode(code)));

/** Standard base64 with padding, and white space only between groups of four. Undefined for other text. */
export function fromBase64(text: string): Uint8Array | undefined {
  const bytes = new Uint8Array(Math.floor(text.length / 4) * 3);
  let length = 0;
  for (let at = 0; at < text.length;) {
    if (text.charCodeAt(at) <= 32) {
      at++;
      continue;
    }
    const padding = text[at + 3] !== '=' ? 0 : text[at + 2] === '=' ? 2 : 1;
    let group = 0;
    for (let index = 0; index < 4 - padding; index++) {
      const sextet = sextets[text.charCodeAt(at + index)] ?? -1;
      if (sextet < 0) return undefined;
      group |= sextet << (18 - 6 * index);
    }
    for (let index = 0; index < 3 - padding; index++) bytes[length++] = group >> (16 - 8 * index);
    at += 4;
  }
  return length === bytes.length ? bytes : bytes.slice(0, length);
}
