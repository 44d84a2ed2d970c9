import type { QuickFix } from '../../text/diagnostic';
import type { Range, TextEdit } from '../../text/range';
import type { Scanner } from './scanner';
import type { ConfigString } from '../value';
import { isSpace, startsComment } from './words';

const plainSubstitution = /\$\{[^${}:\n]*\}/y;
const anotherUrl = /,[ ]?[a-z]{2,8}:\/\//iy;

function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0].length ?? 0;
}

/** Where a value that should have been quoted most likely ends. */
function endOfIntendedValue(text: string, from: number): number {
  let end = from;
  let open = 0;
  for (let at = from; at < text.length && text[at] !== '\n'; at++) {
    const character = text.charAt(at);
    if ('{['.includes(character)) open++;
    if ('}]'.includes(character) && open-- === 0) break;
    if (character === ',' && open === 0 && lengthAt(anotherUrl, text, at) === 0) break;
    if (at > end && startsComment(text, at)) break;
    if (!isSpace(text.charCodeAt(at))) end = at + 1;
  }
  return end;
}

/** Quotes the text around its substitutions. The edits only insert, so they never carry a secret. */
export function quotingFix(text: string, { start, end }: Range, title: string): QuickFix | undefined {
  if (end - start > 10_000 || text.slice(start, end).includes('"')) return undefined;
  const edits: TextEdit[] = [];
  const insert = (at: number, inserted: string): number => edits.push({ start: at, end: at, text: inserted });
  let inQuotes = false;
  for (let at = start; at < end;) {
    const substitution = lengthAt(plainSubstitution, text, at);
    if (inQuotes === substitution > 0) {
      inQuotes = !inQuotes;
      insert(at, '"');
    }
    if (text[at] === '\\') insert(at, '\\');
    at += substitution || 1;
  }
  if (inQuotes) insert(end, '"');
  return { title, edits };
}

/**
 * Reports the character at the scanner, which no unquoted value may hold, and takes the rest of the value as text.
 * The message does not repeat the character: the value may be a password.
 */
export function recoverUnquoted(scanner: Scanner, start: number): ConfigString {
  const { text, findings } = scanner;
  const fault = scanner.here();
  const range = { start, end: endOfIntendedValue(text, fault.start) };
  scanner.at = range.end;
  if (text.startsWith('://', fault.start)) {
    const message = 'An unquoted URL is cut off at its colon. Put it in double quotes.';
    findings.error(range, 'unquoted-url', message, quotingFix(text, range, 'Put the URL in quotes'));
  } else {
    const cure = ':='.includes(text.charAt(fault.start))
      ? 'Put the value in double quotes, or a comma between two settings on one line.'
      : 'Put the value in double quotes.';
    const fix = quotingFix(text, range, 'Put the value in quotes');
    findings.error(fault, 'reserved-character', `An unquoted value cannot hold this character. ${cure}`, fix);
  }
  return { kind: 'string', ...range, origin: 'literal', value: text.slice(start, range.end), quoted: false };
}
