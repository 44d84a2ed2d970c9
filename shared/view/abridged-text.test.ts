import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jobText, loadText } from '../../e2e/support/jobs';
import { checkRows } from '../job/check/check-rows';
import { abridge } from './abridged-text';

const textOf = (values: string[], sink: string) =>
  jobText({ rows: values.map((value) => `[${value}]`), sink });

function read(text: string) {
  const loaded = loadText(text);
  const rowStarts = [Uint32Array.from(loaded.job.sources[0].rows.items, ({ start }) => start)];
  return { text, rowStarts, diagnostics: [...loaded.diagnostics, ...checkRows(loaded)] };
}

const told = (diagnostics) =>
  diagnostics.map(({ start, end, message }) => `${start}-${end} ${message}`).sort();

test('after a change to one row or to the sink, a few rows give the same problems as the whole text', () => {
  const value = fc.constantFrom('1', '22', '"bad"', '99999999999');
  const sinks = fc.constantFrom('subject = "a.b"', 'subject = "a b"', 'subject = a, subjct = b');
  fc.assert(
    fc.property(
      fc.array(value, { minLength: 1, maxLength: 30, size: 'max' }),
      fc.nat(),
      value,
      fc.option(sinks),
      (values, at, changed, sink) => {
        const before = read(textOf(values, 'subject = "a.b"'));
        const text = sink
          ? textOf(values, sink)
          : textOf(values.with(at % values.length, changed), 'subject = "a.b"');
        const abridged = abridge(before, text);
        expect(abridged.text.match(/INSERT/g).length).toBeLessThanOrEqual(4);
        expect(told(abridged.restore(read(abridged.text).diagnostics))).toEqual(told(read(text).diagnostics));
      },
    ),
    { seed: 19, numRuns: 300 },
  );
});
