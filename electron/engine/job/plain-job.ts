import { maxTextBytes } from '../../../shared/hocon/limits';
import { parse } from '../../../shared/hocon/syntax/parse';
import { block, type PlainEntry, type PlainValue, word } from '../../../shared/hocon/write/plain';
import { printField, printValue, quote } from '../../../shared/hocon/write/print';
import { quotedVariable } from '../../../shared/hocon/resolve/variables';
import type { Job, Sink } from '../../../shared/job/job';
import { survivesLoading } from '../../../shared/job/read/load-keys';
import { urlCredentialRanges } from '../../../shared/job/secrets/secret-text';
import { maskQuotations } from '../../../shared/job/secrets/secrets';
import { textWriter } from '../../../shared/message/json-payload';
import { quoteShort } from '../../../shared/message/subject';
import { mappedPosition, type MessageRules } from '../../../shared/pipeline/output';
import { compilePipeline } from '../../../shared/pipeline/pipeline';
import { FailureError } from '../../../shared/run/failure';
import type { DataType, Field } from '../../../shared/schema/data-type';
import type { Value } from '../../../shared/schema/row';
import { printType } from '../../../shared/schema/type-text';
import { inertJson } from '../reports/json-lines';
import type { FeedOptions } from '../sources/feeds';
import { sinkRows } from '../sources/sink-rows';

const emptyTree = parse('', 'hocon').tree;

function refuse(reason: string, next: string): never {
  throw new FailureError({ code: 'not-exportable', message: `The job cannot be exported. ${reason}`, next });
}

function plainText(text: string, row: number): string {
  const isFilled = [...text.matchAll(quotedVariable)].some(([, , fallback]) => fallback !== undefined);
  return isFilled
    ? refuse(`Row ${row} holds \${name:default}, which SeaTunnel would fill in.`, 'Change that value.')
    : text;
}

function plainKey(key: string, row: number): string {
  return survivesLoading(key)
    ? key
    : refuse(
        `Row ${row} has the map key ${quoteShort(key)}, which SeaTunnel cannot load as it is.`,
        'Change that key.',
      );
}

/** Writes a value so that SeaTunnel reads back the very same one. */
export function plainValue(value: Value | undefined, type: DataType, row: number): PlainValue {
  if (value === null || value === undefined) return null;
  if (typeof value === 'boolean') return value;
  if (type.kind === 'map' && value instanceof Map) {
    const keyText = textWriter(type.key);
    const entries = Array.from(value, ([key, inner]): PlainEntry => [
      plainKey(keyText(key), row),
      plainValue(inner, type.value, row),
    ]);
    return { kind: 'object', entries };
  }
  if (type.kind === 'array' && Array.isArray(value))
    return { kind: 'list', items: value.map((item) => plainValue(item, type.element, row)) };
  if (type.kind === 'row' && Array.isArray(value)) {
    return {
      kind: 'list',
      items: type.fields.map((field, position) => plainValue(value[position], field.type, row)),
    };
  }
  const text = textWriter(type)(value);
  if (type.kind.endsWith('int')) return { kind: 'number', text };
  // A column that starts without a fraction could not go on with one.
  return type.kind === 'timestamp' && !text.includes('.') ? `${text}.000` : plainText(text, row);
}

/** Unlike a schema written for editing, it holds any field name, and gives nested rows as type text. */
function exportedSchema(fields: readonly Field[]): PlainValue {
  const typed = fields.map(({ name, type }): PlainEntry => [name, word(printType(type))]);
  if (fields.every(({ name }) => survivesLoading(name))) return block(['fields', block(...typed)]);
  const items = typed.map(([name, type]): PlainValue => ({
    kind: 'object',
    entries: [
      ['name', name],
      ['type', type],
    ],
  }));
  return block(['columns', { kind: 'list', items, block: true }]);
}

const line = (entry: PlainEntry): string => `    ${printField(entry, emptyTree, () => '    ')}\n`;

/** SeaTunnel's JSON format cannot send encoded payloads, so such a sink becomes a native one with a single field. */
function exportedRules({ fields, output }: Sink, { bench }: Job): MessageRules {
  if (output.kind !== 'json' || (bench.payload?.format ?? 'json') === 'json') return { fields, output };
  return {
    fields: [{ name: 'data', type: { kind: 'bytes' } }],
    output: {
      kind: 'native',
      subject: output.subject,
      mapping: { data: 'data' },
      hasDefaultMapping: false,
      includeRowKindHeader: false,
    },
  };
}

async function* sourceLines(
  sink: Sink,
  output: string,
  job: Job,
  { runId, clock }: FeedOptions,
): AsyncIterable<string> {
  const rules = exportedRules(sink, job);
  const dataAt = mappedPosition(rules, 'data');
  yield `  FakeSource {\n${line(['plugin_output', output])}${line(['schema', exportedSchema(rules.fields)])}    rows = [\n`;
  const pipeline = compilePipeline(job, sink, { runId, clock });
  const { repeat, seed } = job.bench;
  let number = 0;
  for await (const batch of sinkRows(sink, pipeline, repeat, { clock, seed }).batches()) {
    for (const input of batch) {
      const row = pipeline.withColumns(input.value, ++number);
      if ('failure' in row)
        refuse(`Row ${number}: ${row.failure.message}`, row.failure.next ?? 'Correct the row.');
      const { message, failure } = job.codec ? pipeline.toOutgoing(input, number) : {};
      if (failure) refuse(failure.message, failure.next ?? 'Correct the row.');
      const sent = rules.fields.map((_, at) =>
        message && at === dataAt ? message.data : (row.values[at] ?? null),
      );
      const values = plainValue(sent, { kind: 'row', fields: rules.fields }, number);
      yield `      { kind = ${row.kind}, fields = ${printValue(values, emptyTree, () => '')} }\n`;
    }
  }
  yield '    ]\n  }\n';
}

function sinkText(sink: Pick<Sink, 'target' | 'fields' | 'output'>, input: string, suffix: string): string {
  const { url, username, password, token } = sink.target;
  const { output } = sink;
  const secret = (name: string): string => `    ${name} = \${NATS_${name.toUpperCase()}${suffix}}\n`;
  const mapping = Object.entries(output.mapping ?? {}).filter(([, field]) =>
    sink.fields.some(({ name }) => name === field),
  );
  return [
    '  NatsJetStream {\n',
    line(['plugin_input', input]),
    urlCredentialRanges(url).length > 0 ? secret('url') : `    url = ${quote(url)}\n`,
    username !== undefined && line(['username', username]),
    password !== undefined && secret('password'),
    token !== undefined && secret('token'),
    output.subject !== undefined && line(['subject', output.subject]),
    line(['format', word(output.kind)]),
    output.kind === 'native' &&
      line([
        'native_format_fields',
        block(...mapping.map(([part, field]): PlainEntry => [part, word(field)])),
      ]),
    output.kind === 'native' && line(['include_row_kind_header', output.includeRowKindHeader]),
    '  }\n',
  ]
    .filter(Boolean)
    .join('');
}

/**
 * The text of a job without a `bench` block that makes SeaTunnel send the same messages: fixture rows, generated
 * rows and computed columns are written in. Secrets become variables. Throws `FailureError` when that cannot be done.
 */
export async function exportPlainJob(
  job: Job,
  options: Pick<FeedOptions, 'runId' | 'clock'>,
): Promise<string> {
  if (job.sinks.some(({ output }) => output.kind === 'bridge'))
    refuse('It is a bridge config, not a SeaTunnel job.', 'Print its messages with sinkbench plan.');
  const suffixOf = (index: number): string => (job.sinks.length > 1 ? `_${index + 1}` : '');
  const sinks = job.sinks
    .map((sink, index) =>
      sinkText({ ...sink, ...exportedRules(sink, job) }, `rows${suffixOf(index)}`, suffixOf(index)),
    )
    .join('');
  const advice = sinks.includes('= ${NATS_')
    ? '# Give the NATS_ variables below their values in the environment, or with -i.\n'
    : '';
  const end = `}\n\nsink {\n${sinks}}\n`;
  let text = `${advice}env {\n  job.mode = "BATCH"\n  parallelism = 1\n}\n\nsource {\n`;
  let size = Buffer.byteLength(inertJson(text + end));
  for (const [index, sink] of job.sinks.entries()) {
    for await (const lines of sourceLines(sink, `rows${suffixOf(index)}`, job, options)) {
      text += lines;
      size += Buffer.byteLength(inertJson(lines));
      if (size > maxTextBytes)
        refuse(
          'With its rows written in, it is over the limit of 32 MiB for job text.',
          'Export fewer rows.',
        );
    }
  }
  text += end;
  if (job.secrets && maskQuotations(text, job.secrets) !== text)
    refuse('A subject or a row holds one of its secrets.', 'Take the secret out of the messages.');
  // Such characters occur only in quoted text, where HOCON reads the same escapes as JSON.
  return inertJson(text);
}
