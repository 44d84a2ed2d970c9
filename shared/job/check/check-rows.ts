import type { ConfigValue } from '../../hocon/value';
import { idHeader } from '../../message/headers';
import type { Message } from '../../message/message';
import { encodePayload } from '../../message/payload-codec';
import { subjectFailure } from '../../message/subject';
import { mappedPosition, type MessagePart } from '../../pipeline/output';
import { compilePipeline } from '../../pipeline/pipeline';
import { messageMapper } from '../../pipeline/to-message';
import { readRow } from '../../schema/read-row';
import { fieldValue } from '../../schema/read-value';
import type { Row, BadRow } from '../../schema/row';
import type { Diagnostic } from '../../text/diagnostic';
import { JobFindings } from '../../options/fixes';
import type { Job, Sink, Source, SinkInput } from '../job';
import { type LoadedJob, presentable } from '../read/load';
import { RowWarnings } from './row-warnings';

interface ListedRow {
  readonly row: Row;
  readonly written: ConfigValue;
  readonly number: number;
}

/** Checks the messages of listed rows. Without transforms, what it finds is placed on the value that feeds the part at fault. */
function checkMessages(
  rows: readonly ListedRow[],
  sink: Sink,
  { source, transforms }: SinkInput,
  job: Job,
  findings: JobFindings,
): void {
  const pipeline = compilePipeline(job, sink, { runId: 'run', clock: new Date() });
  const toMessage = messageMapper(sink);
  const cellOf = (written: ConfigValue, part: MessagePart): ConfigValue => {
    const position = mappedPosition(sink, part);
    const field = transforms.length === 0 ? source.fields[position] : undefined;
    return (field && fieldValue(written, field.name, position)) ?? written;
  };
  const flagged = new Set<string>();
  const flagControlHeaders = ({ headers, id }: Message, cell: ConfigValue): void => {
    for (const [key] of headers) {
      if (!/^nats-/i.test(key) || flagged.has(key) || job.bench.controlHeaders?.includes(key.toLowerCase()))
        continue;
      flagged.add(key);
      const at = (cell.kind === 'object' && cell.entries.get(key)?.key) || cell;
      findings.warning(
        at,
        'control-header',
        `The header ${key} ${controlEffect(key, id)}. If that is meant, list it in bench.control_headers.`,
      );
    }
  };

  const check = (row: Row | BadRow, { written, number }: ListedRow): void => {
    const computed = pipeline.withColumns(row, number);
    if ('failure' in computed) {
      findings.error(written, computed.failure.code, `Row ${number}: ${computed.failure.message}`);
      return;
    }
    // Only a payload's schema can fail a JSON message.
    if (sink.output.kind === 'json' && !job.codec) return;
    const message = toMessage(computed);
    const data = job.codec && !('failure' in message) && encodePayload(job.codec, message.data);
    if (data && 'failure' in data)
      findings.error(cellOf(written, 'data'), data.failure.code, `Row ${number}: ${data.failure.message}`);
    else if (!('failure' in message)) flagControlHeaders(message, cellOf(written, 'headers'));
    else if (message.part !== 'subject' || mappedPosition(sink, 'subject') >= 0)
      findings.error(
        cellOf(written, message.part),
        message.failure.code,
        `Row ${number}: ${message.failure.message}`,
      );
  };
  if (transforms.length === 0) return rows.forEach((listed) => check(listed.row, listed));
  // A fault that fails every row is reported once, at its place in the transform.
  if (transforms.some(({ faults }) => faults?.length)) return;
  for (const stages of pipeline.transform(
    transforms,
    rows.map(({ row }) => row),
    { sourceRow: 1, serial: 0 },
  )) {
    for (const { value, sourceRow = 0 } of stages.at(-1) ?? []) {
      const listed = rows[sourceRow - 1];
      if (listed) check(value, listed);
      if ('failure' in value && value.failure.code === 'pattern-too-slow') return;
    }
  }
}

/** The client checks a subject only when it publishes, so a bad one fails the rows rather than the job. */
function checkFixedSubject(sink: Sink, findings: JobFindings): void {
  const failure = sink.output.subject === undefined ? undefined : subjectFailure(sink.output.subject);
  const written = sink.block.entries.get('subject')?.value;
  if (!failure || !written) return;
  if (mappedPosition(sink, 'subject') < 0)
    findings.error(written, failure.code, `${failure.message} Every row will fail.`);
  else findings.warning(written, failure.code, `${failure.message} A row that falls back on it will fail.`);
}

function controlEffect(key: string, id: string | null): string {
  if (key === idHeader)
    return id === null ? 'acts as the id of a row that has none' : "is overwritten by the row's id";
  if (key.toLowerCase() === idHeader.toLowerCase())
    return `drops no duplicates: the server knows only ${idHeader}`;
  return 'is an instruction to the server, which may refuse the message or remove others because of it';
}

const checkedByMapping = [
  'missing-data-mapping',
  'wrong-field-type',
  'unknown-field',
  'missing-subject',
  'bad-template',
];

/**
 * Finds what is wrong or surprising in the rows that a job lists, up to a hundred errors and a hundred warnings.
 * An error here fails its row when the run reaches it; it does not forbid the run. `only` narrows it to one row.
 */
export function checkRows(loaded: LoadedJob, only?: { source: Source; item: ConfigValue }): Diagnostic[] {
  if (loaded.kind === 'bridge') return [];
  const { job } = loaded;
  const findings = new JobFindings(loaded.tree);
  const clock = new Date();
  // A broken mapping would fail every row for the same reason.
  const canMap = !loaded.diagnostics.some(
    ({ severity, code }) => severity === 'error' && checkedByMapping.includes(code),
  );
  for (const source of only ? [only.source] : (job?.sources ?? [])) {
    if (!job || source.rows.kind !== 'inline' || !source.hasWholeSchema) continue;
    const warnings = new RowWarnings(source.fields, findings);
    const readable: ListedRow[] = [];
    (only ? [only.item] : source.rows.items).forEach((item, index) => {
      const row = readRow(item, source.fields, clock);
      const written = fieldValue(item, 'fields', -1);
      if ('reason' in row)
        findings.error(row.at, row.code, `Row ${index + 1}: ${row.reason}.`, warnings.fixFor(row));
      else if (written) readable.push({ row, written, number: index + 1 });
      if (written && written.kind !== 'null') warnings.check(written, index + 1);
    });
    warnings.finish();
    for (const sink of canMap ? job.sinks.filter(({ hasWholeSchema }) => hasWholeSchema) : [])
      for (const input of sink.inputs)
        if (input.source === source) checkMessages(readable, sink, input, job, findings);
  }
  for (const sink of only ? [] : (job?.sinks ?? [])) {
    checkFixedSubject(sink, findings);
    for (const { faults = [] } of sink.inputs.flatMap(({ transforms }) => transforms))
      faults.forEach((fault) => findings.add(fault));
  }
  return presentable(findings.all, loaded.secrets);
}
