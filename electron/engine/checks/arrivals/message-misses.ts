import type { CheckResult, StreamMiss, MessagePair, FieldPair } from '../../../../shared/run/verdict';
import { fieldsOfLine } from '../../../../shared/streams/golden';
import { figure, counted } from '../../../../shared/text/figures';
import { shortened } from '../../../../shared/text/shortened';
import type { Arrival } from './arrival';
import { ExpectedMessages, type Disagreement } from './compare-arrivals';
import { goldenWriter } from './golden-file';

/** How many messages of each kind are shown in full. The rest are counted. */
const mostShown = 5;
const mostFieldsShown = 200;
const longestValue = 2000;

const kinds = ['changed', 'missing', 'extra', 'order'] as const;
const kindWords = { changed: 'changed', missing: 'missing', extra: 'extra', order: 'out of order' };
const cut = (json: string | undefined): string | undefined => json && shortened(json, longestValue);

/** Turns what a comparison found into misses. A message counts once, but a changed one has a miss for each field. */
export function messageMisses(
  stream: string,
  expected: ExpectedMessages,
  arrivals: readonly Arrival[],
  found: readonly Disagreement[],
): Required<Pick<CheckResult, 'misses' | 'missCount' | 'pairs' | 'sentences'>> {
  const lineOf = goldenWriter([]);
  const misses: StreamMiss[] = [];
  const pairs: MessagePair[] = [];
  const ofKinds = kinds.map((kind) => found.filter((each) => each.kind === kind));
  for (const { kind, expected: place, actual = -1 } of ofKinds.flatMap((some) => some.slice(0, mostShown))) {
    const arrival = arrivals[actual];
    const where = { stream, seq: arrival?.seq, kind, message: place === undefined ? undefined : place + 1 };
    const miss = { key: `streams.${stream}`, ...where } as const;
    const [wanted, came] = [expected.lines[place ?? -1], arrival && lineOf(arrival)];
    const alone = (side: string, line = '{}'): FieldPair[] =>
      Array.from(fieldsOfLine(line), ([path, text]) => ({ path, [side]: text, differs: false }));
    const fields =
      place !== undefined && arrival
        ? expected.fieldsOf(place, arrival)
        : arrival
          ? alone('actual', came)
          : alone('expected', wanted);
    const differing = fields.filter(({ differs }) => differs);
    const shown = fields.length > mostFieldsShown && differing.length > 0 ? differing : fields;
    pairs.push({
      ...where,
      fields: shown
        .slice(0, mostFieldsShown)
        .map((field) => ({ ...field, expected: cut(field.expected), actual: cut(field.actual) })),
    });
    if (kind === 'changed' && differing.length > 0) {
      for (const field of differing.slice(0, mostShown))
        misses.push({
          ...miss,
          path: field.path,
          expected: cut(field.expected) ?? null,
          actual: cut(field.actual) ?? null,
        });
    } else {
      const reason =
        kind === 'order' ? `it is out of order, and was expected as message ${where.message}` : undefined;
      misses.push({ ...miss, expected: cut(wanted) ?? null, actual: cut(came) ?? null, reason });
    }
  }
  const counts = kinds.flatMap((kind, at) =>
    ofKinds[at]?.length ? `${figure(ofKinds[at].length)} ${kindWords[kind]}` : [],
  );
  const sentences =
    found.length > 0
      ? [
          `${stream} gained ${counted(arrivals.length, 'message')}, against ${figure(expected.lines.length)} expected: ${counts.join(', ')}.`,
        ]
      : [];
  return { misses, missCount: misses.length + found.length - pairs.length, pairs, sentences };
}
