import { FailureError } from '../../../shared/run/failure';

export type SubjectBatches = AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

/** The server compares every pattern with every other: a thousand take a moment, ten thousand many seconds. */
const fewPatterns = 1000;
const mostPatterns = 10_000;
/** A stream's configuration travels in one message. */
const mostPatternBytes = 900_000;

/** After a wildcard, these would match the server's own subjects. */
const systemSecondToken = /^\*\.(API|ACK|FC|EVENT|METRIC|SNAPSHOT|ACCOUNT|SERVER|REQ|\*|>)(\.|$)/;

function byFirstToken(subject: string, [first, second]: readonly string[]): string {
  if (second === undefined || first === '*') return '*';
  return first === '_INBOX' ? subject : `${first}.>`;
}

function bySecondToken([, second, third]: readonly string[]): string {
  if (second === undefined) return '*';
  return third === undefined ? `*.${second}` : `*.${second}.>`;
}

/**
 * Lists of patterns that each cover all the subjects, the best first. A plain `>` would take the server's own traffic
 * and the acks too, so there is a pattern for each first token. Thousands of those are folded into `*.second`, which
 * only older servers allow. The `earlier` patterns are kept, so that a second call widens the first.
 */
export async function coveringPatterns(
  subjects: SubjectBatches,
  earlier: readonly string[],
): Promise<string[][]> {
  const plain = new Set(earlier.filter((pattern) => !pattern.startsWith('*.')));
  const folded = new Set(earlier.filter((pattern) => pattern.startsWith('*')));
  for await (const batch of subjects) {
    for (const subject of batch) {
      const tokens = subject.split('.', 3);
      if (plain.size <= mostPatterns) plain.add(byFirstToken(subject, tokens));
      if (folded.size <= fewPatterns) folded.add(bySecondToken(tokens));
    }
  }
  const canFold =
    folded.size <= fewPatterns && ![...folded].some((pattern) => systemSecondToken.test(pattern));
  const lists = [
    plain.size > fewPatterns && canFold && [...folded],
    plain.size <= mostPatterns && [...plain],
  ];
  return lists
    .filter((list) => list !== false)
    .filter((list) => Buffer.byteLength(JSON.stringify(list)) <= mostPatternBytes);
}

export const tooManyPatterns = (): FailureError =>
  new FailureError({
    code: 'bad-sandbox-stream',
    message:
      "The job's subjects start with more different tokens than one stream can list; the limit is 10,000.",
    next: 'Give them a common first token, as in tenants.NAME.created.',
  });
