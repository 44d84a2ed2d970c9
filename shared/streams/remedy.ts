import { shellWord } from '../text/shell';
import type { Binding, Remedy } from './binding';
import { nearestPatterns } from './nearest';
import { overlap } from './patterns';

/** The widest pattern under the subject's first tokens that overlaps none of the others. */
function freePattern(tokens: readonly string[], bindings: readonly Binding[]): string {
  for (let kept = 1; kept < tokens.length; kept++) {
    const wide = [...tokens.slice(0, kept), '>'].join('.');
    if (!bindings.some(({ pattern }) => overlap(pattern, wide))) return wide;
  }
  return tokens.join('.');
}

function freeName(pattern: string, taken: ReadonlySet<string>): string {
  const words = pattern.toUpperCase().match(/[A-Z\d]+/g);
  const stem = words?.join('_').slice(0, 32) ?? 'STREAM';
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
  return name;
}

/** `url` has no credentials, and is left out for a server that the command should not name. */
export function remedyFor(
  subject: string,
  bindings: readonly Binding[],
  streamNames: ReadonlySet<string>,
  url?: string,
): Remedy {
  // The nats command splits --subjects at commas.
  const tokens = subject.split('.').map((token) => (token.includes(',') ? '*' : token));
  const pattern = freePattern(tokens, bindings);
  const stream = freeName(pattern, streamNames);
  const server = url === undefined ? '' : ` --server=${shellWord(url)}`;
  return {
    nearest: nearestPatterns(subject, bindings),
    newStream: {
      stream,
      pattern,
      command: `nats stream add ${stream} --subjects=${shellWord(pattern)} --defaults${server}`,
    },
  };
}
