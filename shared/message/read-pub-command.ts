// Reads a `nats pub` command, as people copy it from a terminal or a manual. Nothing in it is run.
import { split } from 'shlex';
import { FailureError } from '../run/failure';
import { utf8 } from '../schema/java-text';
import { idHeader } from './headers';
import type { Header, Message } from './message';

export interface PastedCommand {
  readonly message: Message;
  /** Sentences about what the command would have done otherwise. */
  readonly remarks: readonly string[];
}

const flagsWithValue = new Set(
  `-H --header -s --server --context --user --password --token --creds --nkey --jwt --seed --tlscert --tlskey --tlsca --timeout
  --socks-proxy --js-api-prefix --js-event-prefix --js-domain --inbox-prefix --colors --reply --count --sleep --send-on`.split(
    /\s+/,
  ),
);

export const isPubCommand = (text: string): boolean =>
  /^\s*(?:\$ )?(?:(?:echo|printf)\s[^]*\|\s*)?nats\s(?:[^\n]*\s)?pub(?:lish)?\s/.test(text);

function refuse(fault: string): never {
  throw new FailureError({
    code: 'rows-not-added',
    message: `The nats pub command ${fault}, so no row was added.`,
    next: "Write it as nats pub orders.eu 'payload' -H Name:value.",
  });
}

function wordsOf(command: string): string[] {
  try {
    return split(
      command
        .trim()
        .replace(/^\$ /, '')
        .replace(/\\\r?\n\s*/g, ' '),
    );
  } catch {
    return refuse('has a quote that is not closed');
  }
}

/** The bytes that `echo` or `printf` writes. */
function outputOf([program, ...words]: readonly string[]): Uint8Array {
  if (program === 'echo') return utf8(words[0] === '-n' ? words.slice(1).join(' ') : `${words.join(' ')}\n`);
  if (words.length !== 1) refuse('gives printf more than its format');
  const named: Record<string, string> = { '\\n': '\n', '\\r': '\r', '\\t': '\t', '\\\\': '\\', '%%': '%' };
  const pieces = withoutLiterals(words[0] ?? '').split(/(\\[0-7]{1,3}|\\x[\da-f]{2}|\\[nrt\\]|%%)/i);
  return Uint8Array.from(
    pieces.flatMap((piece, at) => {
      if (at % 2 === 0 || piece in named) return [...utf8(at % 2 === 0 ? piece : (named[piece] ?? ''))];
      return /x/i.test(piece) ? parseInt(piece.slice(2), 16) : parseInt(piece.slice(1), 8);
    }),
  );
}

const literal = /\{\{("(?:[^"\\\p{Cc}]|\\u[\da-fA-F]{4})*")\}\}/gu;

/** Undoes the templates with which `pubCommand` protects text. */
const withoutLiterals = (text: string): string =>
  text.replace(literal, (_, quoted: string) => JSON.parse(quoted) as string);

/** Throws `FailureError` for a command that gives no single message. */
export function readPubCommand(command: string): PastedCommand {
  const all = wordsOf(command);
  const start = all.findIndex((word, at) => word === 'nats' && (at === 0 || all[at - 1] === '|'));
  if (start < 0) refuse('needs a space on each side of its |');
  const words = all.slice(start + 1);
  const [given, headers, ignored]: [string[], Header[], Set<string>] = [[], [], new Set()];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, flag, attached] = /^(--[a-z][\w-]*|-[a-zA-Z])(?:=?([^]+))?$/.exec(word) ?? [];
    if (word === '--') given.push(...words.splice(0));
    else if (flag === undefined) given.push(word);
    else {
      const value = attached ?? (flagsWithValue.has(flag) ? words.shift() : undefined);
      if (flag === '-H' || flag === '--header') {
        const [, key, text = ''] = /^\s*([^:]+?)\s*:\s*([^]*?)\s*$/.exec(value ?? '') ?? [];
        headers.push([
          key ?? refuse('has a header that is not written as Name:value'),
          withoutLiterals(text),
        ]);
      } else if (!['--force-stdin', '-J', '--jetstream'].includes(flag)) ignored.add(flag);
    }
  }
  const [, subject = refuse('has no subject'), body, ...extra] = given;
  if (extra.length > 0) refuse('has more words than a subject and a payload');
  const isPiped = body === undefined && start > 0;
  const remarks = [
    ignored.size > 0 && `The job's own settings apply, not ${[...ignored].join(' or ')}.`,
    /\{\{|\$[\w({]|`/.test([subject, body, ...headers.flat()].join(' ').replace(literal, '')) &&
      'Any template or shell variable in it was kept as text.',
  ].filter((remark) => remark !== false);
  const message = {
    subject: withoutLiterals(subject),
    id: headers.find(([key]) => key === idHeader)?.[1] ?? null,
    headers: headers.filter(([key]) => key !== idHeader),
    data: isPiped ? outputOf(all.slice(0, start - 1)) : utf8(withoutLiterals(body ?? '')),
  };
  return { message, remarks };
}
