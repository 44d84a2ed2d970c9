import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonOfPlain, plainValue, untidy } from '../../e2e/support/hocon';
import { loadText } from '../../e2e/support/jobs';
import { configToJson } from '../hocon/to-json';
import { rowKinds } from '../schema/row';
import { applyEdits } from '../text/range';
import { editsFor } from './edits-for';

// A plain table is changed beside the text, and after every command the text must load as that table.

function writeJob({ syntax, join, asColumns, rows, crlf }) {
  const object = (entries) => `{${join(entries.map(([key, value]) => `"${key}": ${value}`))}}`;
  const list = (items) => `[${join(items)}]`;
  const names = ['a', 'b', 'c'];
  const schema = asColumns
    ? [
        'columns',
        list(
          names.map((name) =>
            object([
              ['name', `"${name}"`],
              ['type', '"string"'],
            ]),
          ),
        ),
      ]
    : ['fields', object(names.map((name) => [name, '"string"']))];
  const written = rows.map(({ positional, length }, row) => {
    const cells = names.slice(0, length).map((name) => [name, `"${name}${row}"`]);
    return object([
      ['kind', '"INSERT"'],
      ['fields', positional ? list(cells.map(([, cell]) => cell)) : object(cells)],
    ]);
  });
  const section = (name, options) =>
    syntax === 'json'
      ? list([object([['plugin_name', `"${name}"`], ...options])])
      : object([[name, object(options)]]);
  const text = object([
    [
      'source',
      section('FakeSource', [
        ['schema', object([schema])],
        ['rows', list(written)],
      ]),
    ],
    [
      'sink',
      section('NatsJetStream', [
        ['url', '"nats://localhost"'],
        ['subject', '"s"'],
      ]),
    ],
  ]);
  return `${text}\n`.replaceAll('\n', crlf ? '\r\n' : '\n');
}

function tableOf({ job }) {
  const { fields, rows } = job.sources[0];
  const cellOf = (values, name, index) =>
    values.kind === 'list' ? values.items[index] : values.entries.get(name)?.value;
  return {
    columns: fields.map(({ name, type }) => ({ name, type: type.kind })),
    rows: rows.items.map(({ entries }) => ({
      kind: entries.get('kind').value.value,
      cells: fields.map(({ name }, index) =>
        configToJson(cellOf(entries.get('fields').value, name, index) ?? { kind: 'null' }),
      ),
    })),
  };
}

function moved(items, indices, to) {
  return items
    .filter((_, index) => !indices.includes(index))
    .toSpliced(to, 0, ...indices.map((index) => items[index]));
}

/** Gives a command that fits the table, and changes the table as the command should. */
function act(table, { type, pick, place, value, name }) {
  const { columns, rows } = table;
  const at = pick % columns.length;
  const column = columns[at].name;
  const chosen = rows.flatMap((_, index) => ((pick >> index) % 2 === 1 ? [index] : []));
  const eachRow = (change) => rows.forEach((row) => (row.cells = change(row.cells)));
  switch (type) {
    case 'set-cells': {
      const row = place % (rows.length + 1);
      (rows[row] ??= { kind: 'INSERT', cells: columns.map(() => 'null') }).cells[at] = jsonOfPlain(value);
      return { cells: [{ row, column, value }] };
    }
    case 'add-rows':
      rows.splice(place, 0, {
        kind: 'DELETE',
        cells: columns.map((_, index) => (index ? 'null' : jsonOfPlain(value))),
      });
      return { at: place, rows: [{ kind: 'DELETE', values: [value] }] };
    case 'duplicate-rows':
      rows.splice(chosen.at(-1) + 1, 0, ...chosen.map((index) => structuredClone(rows[index])));
      return { rows: chosen };
    case 'delete-rows':
      table.rows = rows.filter((_, index) => !chosen.includes(index));
      return { rows: chosen };
    case 'move-rows':
      table.rows = moved(rows, chosen, place);
      return { rows: chosen, to: place };
    case 'set-row-kind':
      for (const index of chosen) rows[index].kind = rowKinds[place % 4];
      return { rows: chosen, kind: rowKinds[place % 4] };
    case 'add-column':
      columns.splice(place, 0, { name, type: 'null' });
      eachRow((cells) => cells.toSpliced(place, 0, 'null'));
      return { at: place, column: name, dataType: { kind: 'null' } };
    case 'rename-column':
      columns[at].name = name;
      return { column, to: name };
    case 'retype-column':
      columns[at].type = 'decimal';
      return { column, dataType: { kind: 'decimal', precision: 5, scale: 2 } };
    case 'move-column':
      table.columns = moved(columns, [at], place);
      eachRow((cells) => moved(cells, [at], place));
      return { column, to: place };
    case 'delete-column':
      columns.splice(at, 1);
      eachRow((cells) => cells.toSpliced(at, 1));
      return { column };
  }
}

const types = [
  'set-cells',
  'add-rows',
  'duplicate-rows',
  'delete-rows',
  'move-rows',
  'set-row-kind',
  'add-column',
  'rename-column',
  'retype-column',
  'move-column',
  'delete-column',
];

const steps = fc.record({
  type: fc.constantFrom(...types),
  pick: fc.nat(31),
  place: fc.nat(4),
  // SeaTunnel's loader refuses or splits these keys.
  value: plainValue.filter((value) => !/"":|"[^"]*(:|->)[^"]*":/.test(jsonOfPlain(value))),
  name: fc.constantFrom('n', 'two words', 'a.b', 'é"\\', '1', '#'),
});

const jobs = (syntax) =>
  fc.record({
    syntax: fc.constant(syntax),
    join: untidy(syntax),
    asColumns: fc.boolean(),
    crlf: fc.boolean(),
    rows: fc.array(fc.record({ positional: fc.boolean(), length: fc.nat(3) }), { maxLength: 4 }),
  });

test.each(['hocon', 'json'])(
  'after any commands, untidy %s loads as the table that they describe',
  (syntax) => {
    const property = fc.property(
      jobs(syntax),
      fc.array(steps, { minLength: 1, maxLength: 3 }),
      (job, plan) => {
        let text = writeJob(job);
        let loaded = loadText(text, { syntax });
        const table = tableOf(loaded);
        for (const [index, step] of plan.entries()) {
          const command = {
            type: step.type,
            source: 'FakeSource',
            ...act(table, { ...step, name: step.name + index }),
          };
          const edits = editsFor(loaded, text, command);
          expect(edits).toBeInstanceOf(Array);
          const { block } = loaded.job.sources[0];
          edits.forEach((edit, position) => {
            expect(edit.start).toBeGreaterThanOrEqual(edits[position - 1]?.end ?? block.start);
            expect(edit.end).toBeLessThan(block.end);
          });
          const commentCount = loaded.tree.comments.length;
          text = applyEdits(text, edits);
          loaded = loadText(text, { syntax });
          expect(tableOf(loaded), text).toEqual(table);
          expect(text).not.toMatch(job.crlf ? /(?<!\r)\n/ : /\r/);
          if (!/delete|duplicate/.test(step.type)) expect(loaded.tree.comments).toHaveLength(commentCount);
        }
      },
    );
    fc.assert(property, { seed: 3, numRuns: 250 });
  },
);

test('setting a cell changes its own text and not one byte more', () => {
  const full = jobs('hocon').map((job) => ({
    ...job,
    rows: [...job.rows, { positional: job.crlf, length: 3 }],
  }));
  const property = fc.property(full, fc.constantFrom('a', 'b', 'c'), (job, column) => {
    const text = writeJob(job);
    const row = job.rows.length - 1;
    const command = { type: 'set-cells', source: 'FakeSource', cells: [{ row, column, value: 'new' }] };
    expect(applyEdits(text, editsFor(loadText(text), text, command))).toBe(
      text.replace(`"${column}${row}"`, '"new"'),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});
