import { bytesToHex, hexToBytes } from '@noble/hashes/utils';
import { readableText } from '../message/payload-text';
import { fromBase64, toBase64 } from '../schema/base64';
import { utf8 } from '../schema/java-text';

export type BytesForm = 'text' | 'hex' | 'base64';

/** A text box would turn a carriage return into a line feed. */
function editableText(bytes: Uint8Array): string | undefined {
  return bytes.includes(13) ? undefined : readableText(bytes);
}

/** Undefined when the bytes are not readable text. */
export function printBytes(bytes: Uint8Array, form: BytesForm): string | undefined {
  if (form === 'text') return editableText(bytes);
  return form === 'hex' ? bytesToHex(bytes).replace(/..(?!$)/g, '$& ') : toBase64(bytes);
}

/** Undefined when the text is not of that form. */
export function parseBytes(text: string, form: BytesForm): Uint8Array | undefined {
  if (form === 'text') return utf8(text);
  if (form === 'base64') return fromBase64(text);
  const digits = text.replace(/0x|\s/gi, '');
  return digits.length % 2 === 0 && !/[^\da-f]/i.test(digits) ? hexToBytes(digits) : undefined;
}

const looksLikeHex = (text: string): boolean => /^0x[\da-f]+$/i.test(text) && text.length % 2 === 0;

/** Bytes in a cell: their text where that reads back as the same bytes, and otherwise `0x` and hex. */
export function bytesCellText(bytes: Uint8Array): string {
  const text = editableText(bytes);
  return text === undefined || looksLikeHex(text) ? `0x${bytesToHex(bytes)}` : text;
}

export function bytesOfCellText(text: string): Uint8Array {
  return looksLikeHex(text) ? hexToBytes(text.slice(2)) : utf8(text);
}
