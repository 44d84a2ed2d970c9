import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { errorsOf, loadText, outgoingOf } from '../../../e2e/support/jobs';
import { checkRows } from '../../../shared/job/check/check-rows';
import { exactnessOf } from '../../../shared/job/check/exactness';
import { sentHeaders } from '../../../shared/message/wire';
import { printType } from '../../../shared/schema/type-text';

// The real engine wrote these cases in UTC.
process.env.TZ = 'UTC';

function casesOf(kind: string) {
  const folder = join(import.meta.dirname, '../../../e2e/conformance', kind);
  return readdirSync(folder).map((name) => ({
    name,
    text: readFileSync(join(folder, name, 'job.conf'), 'utf8'),
    expected: JSON.parse(readFileSync(join(folder, name, 'expected.json'), 'utf8')),
  }));
}

const typeText = (type) =>
  type.kind === 'row'
    ? `row<${type.fields.map((field) => `${field.name}:${typeText(field.type)}`)}>`
    : printType(type);

/** The messages up to the first row that fails, and how the job fails, in the words of the cases. */
async function outcomeOf(loaded) {
  if (errorsOf(loaded.diagnostics).length > 0) return { messages: [], ending: { error: 'config' } };
  const outgoing = await outgoingOf(loaded);
  const failed = outgoing.find(({ failure }) => failure);
  const messages = outgoing.slice(0, failed && outgoing.indexOf(failed)).map(({ message }) => message);
  return {
    messages,
    ending: failed ? { error: 'row', row: failed.sourceRow ?? failed.row } : {},
    reason: failed?.failure.message,
  };
}

describe('transforms give the schema and the bytes that SeaTunnel gives', () => {
  test.each(casesOf('transform'))('$name', async ({ text, expected: { schema, payloads, error, row } }) => {
    const loaded = loadText(text);
    const { messages, ending, reason } = await outcomeOf(loaded);
    expect(ending, reason ?? errorsOf(loaded.diagnostics).join()).toEqual({ error, row });
    if (payloads) expect(messages.map(({ data }) => Buffer.from(data).toString())).toEqual(payloads);
    if (schema)
      expect(loaded.job.sinks[0].fields.map(({ name, type }) => [name, typeText(type)])).toEqual(schema);
  });
});

/** Sinkbench keeps its own behaviour in these, and says so. */
const declared = new Set([
  ...['array-from-object', 'array-of-maps-with-null', 'env-bad-checkpoint-interval', 'env-missing'],
  ...['generated-mode-without-template', 'generated-range-inverted', 'key-with-reserved-character'],
  ...[
    'map-double-keys-special',
    'rows-without-kind',
    'schema-blank-field-name',
    'string-number-beside-decimal',
    'tables-configs',
  ],
]);

describe('a job does what the real engine does, or is not called exact', () => {
  test.each(casesOf('engine'))(
    '$name',
    async ({ name, text, expected: { messages: sent = [], error, row } }) => {
      const loaded = loadText(text);
      const diagnostics = [...loaded.diagnostics, ...checkRows(loaded)];
      const isExact = errorsOf(loaded.diagnostics).length === 0 && exactnessOf(loaded.job, diagnostics).exact;
      if (declared.has(name)) return expect([isExact, diagnostics.length > 0]).toEqual([false, true]);
      const { messages, ending } = await outcomeOf(loaded);
      expect(ending).toEqual({ error, row });
      expect(
        messages.map((message) => ({
          subject: message.subject,
          headers: Object.fromEntries(sentHeaders(message).map(([key, value]) => [key, [value]])),
          data: Buffer.from(message.data).toString('base64'),
        })),
      ).toEqual(sent.map(({ subject, headers, data }) => ({ subject, headers, data })));
      expect(isExact).toBe(error !== 'config');
    },
  );
});
