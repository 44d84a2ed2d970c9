import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkout, sinkbench } from '../support/command';

function casesOf(kind: string) {
  const folder = join(checkout, 'e2e/conformance', kind);
  return readdirSync(folder).map((name) => ({
    name,
    job: join(folder, name, 'job.conf'),
    ...JSON.parse(readFileSync(join(folder, name, 'expected.json'), 'utf8')),
  }));
}

const sinkCases = casesOf('sink');
const exitCodeOf = ({ error }) => (error ? { config: 2, row: 1 }[error.stage] : 0);

describe('config prints what SeaTunnel parses', () => {
  test.each(casesOf('hocon'))('$name', async ({ job, value, error }) => {
    const { code, stdout, stderr } = await sinkbench(['config', job]);
    expect(code).toBe(error ? 2 : 0);
    if (error) expect(stderr).toContain(`${job}:${error.line ?? ''}`);
    else expect(JSON.parse(stdout)).toEqual(value);
  });
});

describe('plan prints what SeaTunnel sends', () => {
  test.each(sinkCases)('$name', async ({ job, messages = [], error }) => {
    const { code, lines, stderr } = await sinkbench(['plan', job, '--json']);
    const parts = ({ subject, id, headers, data }) => ({ subject, id, headers, data });
    expect(code).toBe(exitCodeOf({ error }));
    expect(lines('message').map(parts)).toEqual(messages.map(parts));
    for (const word of error?.mentions ?? []) expect(stderr.replaceAll(job, '')).toContain(word);
  });
});

test('check fails the cases that SeaTunnel fails, and no other', async () => {
  const { code, lines } = await sinkbench(['check', 'e2e/conformance/sink', '--json']);
  const failed = lines('summary').filter(({ passed }) => !passed);
  expect(code).toBe(2);
  expect(failed.map(({ job }) => join(checkout, job)).sort()).toEqual(
    sinkCases
      .filter(exitCodeOf)
      .map(({ job }) => job)
      .sort(),
  );
});

test("run has every case's messages acked, and sends nothing of a case that SeaTunnel fails", async () => {
  const { lines } = await sinkbench(['run', ...sinkCases.map(({ job }) => job), '--sandbox', '--json']);
  const acked = lines('ack').filter(({ seq }) => seq > 0);
  expect(acked.map(({ job, subject }) => [job, subject])).toEqual(
    sinkCases.flatMap(({ job, messages = [] }) => messages.map(({ subject }) => [job, subject])),
  );
  expect(lines('total')[0].failedJobs).toEqual(sinkCases.filter(exitCodeOf).map(({ job }) => job));
});
