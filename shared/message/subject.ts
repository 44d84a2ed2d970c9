import type { Failure } from '../run/failure';
import { jsonString, utf8 } from '../schema/java-text';

/** The server's control line holds 4,096 bytes, and the verb, the reply inbox and two sizes share it. */
const longestSubject = 4000;

/** A publish to these would administer the server or answer for it, as `$JS.API.STREAM.PURGE.X` does. */
const systemPrefix = /^\$(JS|JSC|SYS|NRG)\./;

const plainSubject = /^[\w-]+(?:\.[\w-]+)*$/;

export function quoteShort(text: string): string {
  return jsonString(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

function syntaxFault(subject: string): string | undefined {
  if (/[ \t\r\n]/.test(subject)) return 'holds a space, tab or line break';
  const tokens = subject.split('.');
  if (tokens.includes('')) return 'has an empty token';
  if (tokens.some((token) => token !== '*' && token.includes('*'))) return 'has * inside a token';
  const misplaced = (token: string, index: number): boolean =>
    token.includes('>') && (token !== '>' || index < tokens.length - 1);
  return tokens.some(misplaced) ? 'has > elsewhere than as its whole last token' : undefined;
}

/** Why the connector's client would refuse this as a subject or a subject pattern. */
export function patternFailure(subject: string): Failure | undefined {
  const fault = syntaxFault(subject);
  if (!fault) return undefined;
  return {
    code: 'bad-subject',
    message: `The subject ${quoteShort(subject)} ${fault}.`,
    next: 'Write a subject as words with single dots between them, such as orders.eu.',
  };
}

/** Why nothing may be published to this subject; undefined when it is legal. */
export function subjectFailure(subject: string): Failure | undefined {
  if (subject.length * 3 > longestSubject && utf8(subject).length > longestSubject) {
    return {
      code: 'subject-too-long',
      message: `The subject ${quoteShort(subject)} is longer than the limit of ${longestSubject} bytes.`,
      next: 'Shorten the subject.',
    };
  }
  if (plainSubject.test(subject)) return undefined;
  if (!systemPrefix.test(subject)) return patternFailure(subject);
  return {
    code: 'system-subject',
    message: `The subject ${quoteShort(subject)} is a system subject, where a publish can change the server.`,
    next: 'Publish to a subject that one of your streams takes.',
  };
}
