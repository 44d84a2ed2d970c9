import { expect, test } from 'vitest';
import { rowsToAdd } from './added-rows';

const source = {
  name: 'FakeSource',
  kind: 'inline',
  rowCount: 2,
  fields: [{ name: 'n' }, { name: 'body', type: { kind: 'bytes' } }],
};
const inputs = [
  { source: 'FakeSource', columns: new Map(source.fields.map((field) => [field.name, field])) },
];
const stored = (payload: string, rest = {}) => [
  { name: 'message #7', subject: 'a.b', id: null, headers: [], data: Buffer.from(payload), ...rest },
];

test('in JSON mode a payload fills the fields of its names, to the last digit', () => {
  const sink = { inputs, output: { kind: 'json', subject: 'a.b' } };
  expect(rowsToAdd(stored('{"n":9007199254740993}'), source, sink)).toMatchObject({
    command: { at: 2, rows: [{ values: [{ kind: 'number', text: '9007199254740993' }, null] }] },
    losses: [],
  });
  expect(() => rowsToAdd(stored('plain'), source, sink)).toThrow('message #7 is no JSON object');
});

test('in native mode the row kind is kept, and the parts that the job does not map are named', () => {
  const sink = { inputs, output: { kind: 'native', subject: 'a.b', mapping: { data: 'body' } } };
  const message = stored('hi', { id: 'm-1', headers: [['x-seatunnel-row-kind', 'DELETE']] });
  expect(rowsToAdd(message, source, sink)).toMatchObject({
    command: { rows: [{ kind: 'DELETE', values: [null, btoa('hi')] }] },
    losses: ['The sink takes no id from a row, so that was left out.'],
  });
});
