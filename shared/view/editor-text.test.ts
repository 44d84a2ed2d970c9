import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EditorText } from './editor-text';

const asEditorShows = (text) => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

test('an edit leaves the byte-order mark and the other line ends as they were', () => {
  const text = new EditorText('\uFEFFa = 1\r\nb = 2\nc = 3\r\n');
  const range = { startLineNumber: 3, startColumn: 5, endLineNumber: 3, endColumn: 6 };
  expect(text.after([{ range, text: '42' }])).toBe('\uFEFFa = 1\r\nb = 2\nc = 42\r\n');
});

test('the exact text and the editor stay in step through any edit', () => {
  const exact = fc.array(fc.constantFrom('a', 'b', '\n', '\r\n', '\r')).map((parts) => parts.join(''));
  const typed = fc.array(fc.constantFrom('x', '\n'), { maxLength: 3 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(
      fc.constantFrom('', '\uFEFF'),
      exact,
      fc.nat(),
      fc.nat(3),
      typed,
      (mark, body, at, length, text) => {
        const shown = asEditorShows(body);
        const start = at % (shown.length + 1);
        const end = Math.min(start + length, shown.length);
        const edit = new EditorText(shown).editOf({ start, end, text });
        const result = new EditorText(mark + body).after([edit]);
        expect(asEditorShows(result)).toBe(shown.slice(0, start) + text + shown.slice(end));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
