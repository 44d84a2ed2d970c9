import { unicodeEscape } from './unicode-escape';

const named: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A user's text with what a terminal would obey spelt out: controls, line breaks and changes of direction. */
export function inert(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => named[character] ?? unicodeEscape(character),
  );
}
