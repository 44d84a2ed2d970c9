import { shellWord } from '../text/shell';
import { unicodeEscape } from '../text/unicode-escape';
import type { Message } from './message';
import { readableText } from './payload-text';
import { sentHeaders } from './wire';

/** Longer payloads go through a pipe, which has no limit on its length. */
const longestArgument = 4096;

/**
 * `nats pub` runs subject, header values and body as Go templates, and takes an argument that starts with `@` for a
 * file of arguments. These, and characters that a terminal would act on, are written as templates that print them.
 */
function literal(text: string): string {
  return text.replace(/\{*\p{Cc}|\{\{|^@/gu, (found) => {
    const escaped = found.replace(/\p{Cc}/u, unicodeEscape);
    return `{{"${escaped}"}}`;
  });
}

/** A format that makes `printf` write exactly these bytes. */
function printfFormat(bytes: Uint8Array): string {
  const escaped = Array.from(bytes, (byte, index) => {
    const character = String.fromCharCode(byte);
    const isPlain =
      /[ -~]/.test(character) && !`%\\'`.includes(character) && (index > 0 || character !== '-');
    return isPlain ? character : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return escaped.join('').replaceAll('{{', '{{"{{"}}');
}

/** A POSIX shell command that makes the `nats` tool publish this message to its current context. */
export function pubCommand(message: Message): string {
  const headers = sentHeaders(message).map(
    ([key, value]) => `--header=${shellWord(`${key}:${literal(value)}`)}`,
  );
  const subject = shellWord(literal(message.subject));
  const text = message.data.length <= longestArgument ? readableText(message.data) : undefined;
  if (text !== undefined && !/\p{C}/u.test(text))
    return ['nats pub', ...headers, '--', subject, shellWord(literal(text))].join(' ');
  return [
    `printf ${shellWord(printfFormat(message.data))} | nats pub --force-stdin`,
    ...headers,
    '--',
    subject,
  ].join(' ');
}

/** What the `nats` tool cannot send of this message, whatever the command. */
export function pubLimit(message: Message): string | undefined {
  const headers = sentHeaders(message);
  const refused = headers.find(([key]) => /["(),/;<=>?@[\\\]{}]/.test(key));
  if (refused) return `The nats tool refuses the header key ${refused[0]}`;
  const isPadded = headers.some(([, value]) => /^[ \t]|[ \t]$/.test(value));
  return isPadded ? 'The nats tool trims the outer spaces of header values' : undefined;
}
