import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkRows } from '../../../shared/job/check/check-rows';
import { loadJob } from '../../../shared/job/read/load';
import { errorsOf, outgoingOf } from '../../../e2e/support/jobs';
import { readJobText, surroundingsOf } from '../job/job-file';

const folder = join(import.meta.dirname, '../../../e2e/conformance/sink');

const comparable = ({ subject, id, headers, data }) => {
  const byKey = {};
  for (const [key, value] of headers) (byKey[key] ??= []).push(value);
  return { subject, id, headers: byKey, data: Buffer.from(data).toString('base64') };
};

describe('a sink conformance case gives what SeaTunnel gives', () => {
  it.each(readdirSync(folder))('%s', async (name) => {
    const path = join(folder, name, 'job.conf');
    const { messages, error } = JSON.parse(readFileSync(join(folder, name, 'expected.json'), 'utf8'));
    const loaded = loadJob(readJobText(path), surroundingsOf({ path, variables: new Map() }));
    if (error?.stage === 'config') {
      for (const word of error.mentions) expect(errorsOf(loaded.diagnostics)[0]).toContain(word);
      return;
    }

    const outgoing = await outgoingOf(loaded);
    if (error) {
      for (const word of error.mentions) {
        expect(outgoing[0].failure.message).toContain(word);
        expect(errorsOf(checkRows(loaded))[0]).toContain(word);
      }
      return;
    }
    expect(errorsOf(checkRows(loaded))).toEqual([]);
    expect(outgoing.map(({ message }) => comparable(message))).toEqual(
      messages.map(({ subject, id, headers, data }) => ({ subject, id, headers, data })),
    );
  });
});
