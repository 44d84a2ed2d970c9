import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText } from '../../e2e/support/hocon';
import { loadText } from '../../e2e/support/jobs';
import { editsFor } from '../edit/edits-for';
import { toBase64 } from '../schema/base64';
import { rowKinds } from '../schema/row';
import { parseType } from '../schema/type-text';
import { applyEdits } from '../text/range';
import { copiedBlock, kindColumn, pasteOf, span } from './blocks';
import { cellText, valueOfText, writtenText } from './cell-text';
import { gridColumns, listedRow } from './listed-rows';
import { sheetAfter, sheetOf } from './sheet';
import { suppliedRow } from './supplied-rows';
import { parseTsv, printTsv } from './tsv';

const jobOf = (fields, rows, sink = '') => `source { FakeSource {
  schema { fields { ${fields} } }
  rows = [
${rows.map((row) => `    { kind = INSERT, fields = ${row} }\n`).join('')}  ]
} }
sink { NatsJetStream { url = "nats://localhost", subject = s, ${sink} } }`;

function sheetIn(text, options) {
  const loaded = loadText(text, options);
  const [source] = loaded.job.sources;
  const columns = gridColumns(loaded, source);
  const rows = source.rows.items.map((item) => listedRow(loaded, source, columns, item));
  return sheetOf({
    source: source.name,
    listed: true,
    columns,
    total: rows.length,
    indexes: [...rows.keys()],
    rows,
  });
}

const after = (text, command) => applyEdits(text, editsFor(loadText(text), text, command));
const rowsOf = (sheet) => span(0, sheet.total - 1).map(sheet.rowAt);
const valuesOf = (sheet) =>
  rowsOf(sheet).map(({ kind, cells }) => [writtenText(kind.value), ...cells.map(({ value }) => value)]);
const cellAt = (top, left) => ({ top, bottom: top, left, right: left });
const wholeOf = ({ total, columns }) => ({
  top: 0,
  bottom: total - 1,
  left: kindColumn,
  right: columns.length - 1,
});
const copy = (sheet) => printTsv(copiedBlock(sheet, rowsOf(sheet), wholeOf(sheet)));

test.each([
  [
    'a\tb\r\nc\td\r\n',
    [
      ['a', 'b'],
      ['c', 'd'],
    ],
  ],
  ['\t""\t\n\n', [[null, '', null], [null]]],
  ['"x\t""y""\nz"\tw', [['x\t"y"\nz', 'w']]],
  ['"so" it is\t5" nail\t"open', [['"so" it is', '5" nail', '"open']]],
  ['', []],
])('the clipboard text %j is read as a spreadsheet means it', (text, block) => {
  expect(parseTsv(text)).toEqual(block);
});

test('any cells survive a copy and a paste, and none would run as a formula', () => {
  const text = fc.oneof(awkwardText, fc.string({ unit: fc.constantFrom(...'\'=+-@ \t\n"0x1') }));
  const bytes = fc
    .oneof(
      fc.uint8Array({ maxLength: 4 }),
      text.map((typed) => Buffer.from(typed)),
    )
    .map(toBase64);
  const row = fc.record({
    kind: fc.constantFrom(...rowKinds),
    values: fc.tuple(fc.option(text), fc.option(bytes)),
  });
  const empty = jobOf('s = string, b = bytes', []);
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 3 }), (rows) => {
      const sheet = sheetIn(after(empty, { type: 'add-rows', source: 'FakeSource', at: 0, rows }));
      const block = parseTsv(copy(sheet));
      expect(block.flat().filter((cell) => /^\s*[=+\-@]/.test(cell ?? ''))).toEqual([]);
      const pasted = sheetIn(after(empty, pasteOf(sheetIn(empty), block, cellAt(0, kindColumn)).command));
      expect(valuesOf(pasted)).toEqual(rows.map(({ kind, values }) => [kind, ...values]));
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a negative number is copied as a number, and a block repeats to fill the selection', () => {
  const text = jobOf('n = int, s = string', ['[-5, "-5"]', '[-x, a]']);
  expect(copy(sheetIn(text))).toBe("INSERT\t-5\t'-5\nINSERT\t'-x\ta");
  const { command } = pasteOf(sheetIn(text), [['7']], { top: 0, bottom: 1, left: 0, right: 1 });
  expect(after(text, command)).toBe(jobOf('n = int, s = string', ['[7, "7"]', '[7, "7"]']));
  expect(() => pasteOf(sheetIn(text), [['upsert']], cellAt(0, kindColumn))).toThrow(
    '"upsert" is not a row kind',
  );
});

test.each([
  ['string', 'null', '"null"'],
  ['string', '', '""'],
  ['int', ' ', 'null'],
  ['int', '007', '"007"'],
  ['bigint', '-9223372036854775808', '-9223372036854775808'],
  ['double', '-0.0', '"-0.0"'],
  ['double', '1e-3', '1e-3'],
  ['decimal(38,2)', '0.10', '"0.10"'],
  ['boolean', 'TRUE', 'true'],
  ['bytes', '0x0123ff', '"ASP/"'],
  ['bytes', 'é', '"w6k="'],
  ['array<int>', '1, 2', '[1, 2]'],
  ['map<string,string>', 'a: b, n: 1.50', '{ a = "b", n = "1.50" }'],
  ['map<string,string>', '{"a": ', '"{\\"a\\": "'],
  ['{price = \\"decimal(9,2)\\"}', '{"price": 1.10}', '{ price = "1.10" }'],
])('in a column of %s, typing %j writes %s', (type, typed, written) => {
  const text = jobOf(`c = "${type}"`, ['[old]']);
  const value = valueOfText(typed, sheetIn(text).columns[0].type);
  const command = { type: 'set-cells', source: 'FakeSource', cells: [{ row: 0, column: 'c', value }] };
  expect(after(text, command)).toBe(jobOf(`c = "${type}"`, [`[${written}]`]));
});

test('each bad value of a row is marked, however many rows before it are bad', () => {
  const sheet = sheetIn(jobOf('a = int, b = date, c = boolean', Array(150).fill('[x, y, yes, surplus]')));
  const { cells } = sheet.rowAt(149);
  expect(cells.map(({ value, flaw }) => [writtenText(value), flaw.severity])).toEqual([
    ['x', 'error'],
    ['y', 'error'],
    ['yes', 'warning'],
  ]);
  expect(sheet.rowAt(149).flaw.message).toContain('4 values for 3 fields');
});

test('a column with a bad type keeps its place and says why', () => {
  const sheet = sheetIn(jobOf('a = strng, b = int', ['["x", "1"]']));
  expect(sheet.columns[0].flaw.message).toContain('"strng" is not a SeaTunnel type');
  expect(valuesOf(sheet)).toEqual([['INSERT', 'x', '1']]);
});

test('a secret reaches no cell: not in a map, as base64, or in a generated row', () => {
  const environment = { TOKEN: 'open-sesame', ENCODED: btoa('is open-sesame') };
  const text = jobOf(
    'm = "map<string,int>", b = bytes',
    ['[{ k = ${TOKEN} }, ${ENCODED}]'],
    'token = ${TOKEN}',
  );
  const row = sheetIn(text, { environment }).rowAt(0);
  expect(JSON.stringify(row)).not.toContain('sesame');
  expect(row.cells.map(({ value, from }) => [writtenText(value), from.text])).toEqual([
    ['{"k": "******"}', '${TOKEN}'],
    ['******', '${ENCODED}'],
  ]);
  const fields = [{ name: 'a', type: parseType('array<string>') }];
  const { cells } = suppliedRow(
    { kind: 'INSERT', values: [['open-sesame']] },
    fields,
    loadText(text, { environment }).secrets,
  );
  expect(cellText(cells[0].value, fields[0].type)).toBe('["******"]');
});

function commandFor({ source, columns, total }, [choice, a, b], step) {
  const column = columns[a % columns.length].name;
  const rows = span(a % total, Math.min(total - 1, (a % total) + (b % 2)));
  const kind = rowKinds[b % 4];
  const commands = [
    {
      type: 'set-cells',
      cells: [b % (total + 1), total].map((row) => ({ row, column, value: `v${step}` })),
      kinds: [{ row: total, kind }],
    },
    { type: 'add-rows', at: a % (total + 1), rows: [{ kind, values: [`r${step}`] }] },
    { type: 'duplicate-rows', rows },
    { type: 'move-rows', rows, to: b % (total - rows.length + 1) },
    { type: 'set-row-kind', rows, kind },
    { type: 'add-column', at: b % (columns.length + 1), column: `c${step}`, dataType: { kind: 'int' } },
    { type: 'rename-column', column, to: `n${step}`, dataType: b % 2 ? { kind: 'date' } : undefined },
    { type: 'retype-column', column, dataType: { kind: 'bytes' } },
    { type: 'move-column', column, to: b % columns.length },
    ...(rows.length < total ? [{ type: 'delete-rows', rows }] : []),
    ...(columns.length > 1 ? [{ type: 'delete-column', column }] : []),
  ];
  return { source, ...commands[choice % commands.length] };
}

test('what the grid shows at once is what the text holds afterwards', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { maxLength: 8 }), (steps) => {
      let text = jobOf('a = string, b = string', ['["a1", "b1"]', '{ b = "b2", a = "a2" }', '["a3"]']);
      let foreseen = sheetIn(text);
      steps.forEach((numbers, step) => {
        const command = commandFor(foreseen, numbers, step);
        text = after(text, command);
        foreseen = sheetAfter(foreseen, command);
        expect(foreseen.columns).toEqual(sheetIn(text).columns);
        expect(valuesOf(foreseen)).toEqual(valuesOf(sheetIn(text)));
      });
    }),
    { seed: 2, numRuns: 60 },
  );
});
