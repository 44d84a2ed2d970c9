import { textOf } from '../../schema/read-value';
import { subjectFailure } from '../../message/subject';
import { outcomes } from '../../run/ack';
import { FailureError } from '../../run/failure';
import { type Bench, defaultBench, type Expectations, type RowExpectation } from '../bench';
import type { Block } from '../../options/block';
import { scalarBenchOptions } from '../catalogue/bench';
import { camelCase, expectedOf, parseScalar, type Scalar } from '../../options/option-value';
import type { RowFiles } from '../fixture';
import { readColumns } from './read-columns';
import { readFixtureSettings } from './read-fixture';
import { readPayload } from './read-payload';
import { readStreamExpectations } from './read-stream-expectations';
import { readStreams } from './read-streams';

/** Where a scalar key's value is in a `Bench`. */
export function benchField(key: string): keyof Bench {
  return (key === 'ack_timeout' ? 'ackTimeoutMs' : camelCase(key)) as keyof Bench;
}

function overrideOf(key: string, value: Scalar): Partial<Bench> {
  return { [benchField(key)]: value };
}

/** Turns the text of a flag into an override of the scalar key that it stands for, or throws `FailureError`. */
export function benchOverride(key: string, text: string): Partial<Bench> {
  const option = scalarBenchOptions.find(({ name }) => name === key);
  if (!option) throw new FailureError({ code: 'bad-option', message: `${key} is not a setting of a run.` });
  const value = parseScalar(option, text);
  if (value === undefined) {
    throw new FailureError({
      code: 'bad-option',
      message: `${key} must be ${expectedOf(option)}, not "${text}".`,
    });
  }
  const failure = key === 'dlq' ? subjectFailure(text) : undefined;
  if (failure) throw new FailureError(failure);
  return overrideOf(key, value);
}

function readRowExpectation(row: Block): RowExpectation {
  row.reportUnknown('error', '');
  if (!row.entry('row'))
    row.findings.error(row.at, 'missing-option', 'An expectation needs the number of its row, as row = 1.');
  const outcome = row.text('outcome');
  return {
    row: row.number('row') ?? 1,
    sink: row.text('sink'),
    outcome: outcomes.find((known) => known === outcome),
    stream: row.text('stream'),
    subject: row.text('subject'),
    error: row.text('error'),
  };
}

/** A misspelt expectation is an error, because ignoring it would let a run pass unchecked. */
function readExpectations(expect: Block, files: RowFiles | undefined): Expectations {
  expect.reportUnknown('error', '');
  const totals = outcomes
    .filter((outcome) => expect.entry(outcome))
    .map((outcome) => [outcome, expect.number(outcome)]);
  const rows = expect.blocks('rows').map(readRowExpectation);
  const isEmpty = [...expect.object.entries.values()].every(
    ({ value }) => value.kind === 'null' || (value.kind === 'list' && value.items.length === 0),
  );
  if (isEmpty)
    expect.findings.error(
      expect.at,
      'missing-option',
      'expect is empty, so it would check nothing. State what the run must show, such as stored = 3, or remove it.',
    );
  return {
    totals: Object.fromEntries(totals),
    stream: expect.text('stream'),
    rows,
    streams: readStreamExpectations(expect.block('streams'), files),
  };
}

function readSourceFixtures(sources: Block | undefined): Bench['sources'] {
  return (
    sources &&
    Object.fromEntries(
      sources
        .namedBlocks()
        .map(([name, own]) => [name, { ...readFixtureSettings(own), table: own.text('table') }]),
    )
  );
}

export function readBench(block: Block | undefined, files?: RowFiles): Bench {
  if (!block) return defaultBench;
  block.reportUnknown();
  const expect = block.block('expect');
  const rows = block.block('rows');
  let bench: Bench = {
    ...defaultBench,
    rows: rows && readFixtureSettings(rows),
    sources: readSourceFixtures(block.block('sources')),
    columns: readColumns(block.block('columns')),
    payload: readPayload(block.block('payload')),
    controlHeaders: block.list('control_headers')?.map((item) => textOf(item).toLowerCase()),
    streams: readStreams(block.block('sandbox')),
    expect: expect && readExpectations(expect, files),
  };
  for (const { name } of scalarBenchOptions) {
    const value = block.scalar(name);
    if (value !== undefined) bench = { ...bench, ...overrideOf(name, value) };
  }
  const failure = bench.dlq === undefined ? undefined : subjectFailure(bench.dlq);
  if (failure) block.findings.error(block.rangeOf('dlq'), failure.code, `dlq: ${failure.message}`);
  return bench;
}
