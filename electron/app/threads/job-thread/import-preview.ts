import { statSync } from 'node:fs';
import type { NewRow } from '../../../../shared/edit/command';
import { suppliedRow } from '../../../../shared/grid/supplied-rows';
import { valueAt } from '../../../../shared/hocon/lookup';
import { fakeSource } from '../../../../shared/job/catalogue/fake-source';
import type { FileFinding, Fixture, FixtureSettings } from '../../../../shared/job/fixture';
import { type Job, type Sink, type Source, sourcesOf } from '../../../../shared/job/job';
import type { LoadedJob } from '../../../../shared/job/read/load';
import { survivesLoading } from '../../../../shared/job/read/load-keys';
import { mappedFields } from '../../../../shared/job/read/read-mapping';
import { transformPlugins } from '../../../../shared/pipeline/transforms/all';
import { FailureError } from '../../../../shared/run/failure';
import type { BadRow, Row } from '../../../../shared/schema/row';
import { isError } from '../../../../shared/text/diagnostic';
import { counted, figure } from '../../../../shared/text/figures';
import type { ImportChoice, ImportPreview } from '../../../../shared/view/import';
import { rowFilesOf } from '../../../engine/fixtures/row-files';
import { plainValue } from '../../../engine/job/plain-job';
import { type JobInput, loadInput } from '../job-input';

const mostInlineRows = 1000;
const mostInlineBytes = 2 ** 20;
const checkedRows = 2000;
/** Fewer rows are checked when they are large, since they are all held at once. */
const checkedBytes = 16 * 2 ** 20;
const shownRows = 30;

export interface ImportRequest extends ImportChoice {
  readonly input: JobInput;
  /** The user chose it. */
  readonly path: string;
}

export interface Import {
  readonly job: Job;
  /** The source whose place the rows take. */
  readonly source: Source | undefined;
  readonly fixture: Fixture;
  /** Undefined when they cannot be written into the job. */
  readonly inlineRows: readonly NewRow[] | undefined;
  readonly preview: ImportPreview;
}

/** The job as it is without the fixture that it may have already. */
export function loadWithoutFixture(input: JobInput): LoadedJob & { job: Job } {
  const loaded = loadInput(input, { rows: undefined, sources: undefined });
  if (loaded.job) return { ...loaded, job: loaded.job };
  throw new FailureError({
    code: 'text-has-errors',
    message: 'The job text cannot be read.',
    next: 'Correct its errors first.',
  });
}

function firstRows({ rows }: Fixture, path: string): (Row | BadRow)[] {
  if (!rows) return [];
  const fitting = Math.floor((rows.total * checkedBytes) / statSync(path).size);
  const count = Math.min(checkedRows, Math.max(shownRows, fitting));
  const first: (Row | BadRow)[] = [];
  for (const batch of rows.batches()) if (first.push(...batch) >= count) break;
  return first.slice(0, count);
}

function badRowFindings(rows: readonly (Row | BadRow)[], total: number): FileFinding[] {
  const bad = rows.flatMap((row) => ('failure' in row ? row.failure : []));
  if (!bad[0]) return [];
  const among = total > rows.length ? ` among the first ${figure(rows.length)}` : '';
  const message = `${counted(bad.length, 'row')}${among} cannot be read, and would fail. The first is ${bad[0].message}`;
  return [{ ...bad[0], severity: 'warning', message }];
}

function payloadFindings(
  { fields, layout, rows }: Fixture,
  sink: Sink | undefined,
  { bench }: Job,
): FileFinding[] {
  const data = sink?.output.mapping?.data;
  if (!rows || !layout.isInferred || data === undefined) return [];
  if ([...fields, ...bench.columns].some(({ name }) => name === data)) return [];
  const message = `The sink takes its payload from the field "${data}", which this file lacks.`;
  const next = 'After importing, choose another field or the JSON format in the Mapping tab.';
  return [{ severity: 'warning', code: 'unknown-field', message, next }];
}

/** The rows as they would be written into the job, or why they cannot be. */
function writtenRows(
  { fields, rows }: Fixture,
  read: readonly (Row | BadRow)[],
  canList: boolean,
): NewRow[] | string {
  if (!canList) return 'The file stands in for the source, which stays in the job as it is.';
  if ((rows?.total ?? 0) > mostInlineRows)
    return `A file of over ${figure(mostInlineRows)} rows stays on disk, and is streamed.`;
  const tooLarge = 'Rows this large stay on disk, and are streamed.';
  if (read.length < (rows?.total ?? 0)) return tooLarge;
  if (!fields.every(({ name }) => survivesLoading(name)))
    return 'A job cannot hold the name of one of the columns.';
  const good = read.filter((row) => 'values' in row);
  if (good.length < read.length) return 'Not every row can be read, so the file stays on disk.';
  try {
    const written = good.map(({ kind, values }, index) => ({
      kind,
      values: fields.map(({ type }, at) => plainValue(values[at], type, index + 1)),
    }));
    return JSON.stringify(written).length > mostInlineBytes ? tooLarge : written;
  } catch (error) {
    if (error instanceof FailureError) return 'A job cannot hold one of the values exactly.';
    throw error;
  }
}

/** `bench.rows` serves a job whose one FakeSource feeds its sinks, one that has it already, and one with a transform that cannot be run. Others name the source. */
function keyFor({ plugins = [] }: Job, source: Source | undefined, hasRows: boolean): string[] {
  const upstream = plugins.filter(({ section }) => section !== 'sink');
  const plugin =
    source &&
    upstream.find(({ block }) => block.start <= source.block.start && source.block.end <= block.end);
  const isPlain = upstream.length === 1 && plugin?.name === fakeSource.name;
  const cannotRun = upstream.some(
    ({ section, name }) => section === 'transform' && !transformPlugins.some((known) => known.name === name),
  );
  return !plugin || isPlain || hasRows || cannotRun ? ['rows'] : ['sources', plugin.output ?? plugin.name];
}

export function workOutImport({ input, path, source: shown, settings }: ImportRequest): Import {
  const { job, secrets, config } = loadWithoutFixture(input);
  const fed = job.sinks.length > 0 ? [...new Set(job.sinks.flatMap(sourcesOf))] : job.sources;
  const source = fed.find(({ name }) => name === shown) ?? fed[0];
  const key = keyFor(job, source, valueAt(config, ['bench', 'rows']) !== undefined);
  // Only a sink that gets the rows as they are can say anything about their columns.
  const readsDirectly = ({ inputs }: Sink): boolean =>
    inputs.some((input) => input.source === source && (key[0] === 'rows' || input.transforms.length === 0));
  const sink = job.sinks.find(readsDirectly) ?? (key[0] === 'rows' ? job.sinks[0] : undefined);
  const declared = source?.hasWholeSchema && source.fields.length > 0 ? source.fields : undefined;
  const open = (given: FixtureSettings): Fixture => {
    const fields = given.fieldsFrom === 'file' ? undefined : declared;
    return rowFilesOf(undefined).openFixture({
      settings: { ...given, file: path },
      fields,
      mapped: mappedFields(sink?.output.mapping ?? {}),
    });
  };
  let fixture = open(settings);
  const matches = fixture.layout.columns.filter((column) => column !== null).length;
  // A file that has little to do with the schema is meant to replace it.
  if (declared && fixture.rows && !settings.fieldsFrom && matches * 2 < declared.length)
    fixture = open({ ...settings, fieldsFrom: 'file' });

  const { fields, layout } = fixture;
  const total = fixture.rows?.total ?? 0;
  const read = firstRows(fixture, path);
  const canList = source
    ? source.plugin === fakeSource.name
    : job.sources.length === 0 && !config?.entries.has('transform');
  const written = writtenRows(fixture, read, canList);
  const isInDoubt = fixture.findings.some(isError);
  const findings = [
    ...(isInDoubt ? [] : badRowFindings(read, total)),
    ...fixture.findings,
    ...payloadFindings(fixture, sink, job),
  ];
  const preview: ImportPreview = {
    fields,
    layout: { ...layout, settings: { ...layout.settings, file: undefined } },
    hasSchema: declared !== undefined,
    findings: findings.toSorted((a, b) => a.severity.localeCompare(b.severity)),
    total,
    rows: read.slice(0, shownRows).map((row) => ({
      ...suppliedRow(row, fields, secrets),
      raw: 'raw' in row ? row.raw.slice(0, 300) : undefined,
    })),
    whyNotInline: typeof written === 'string' ? written : undefined,
    replaced: source?.rows.kind === 'inline' ? source.rows.items.length : 0,
    addsSink: job.sinks.length === 0,
    source: source?.name,
    sources: fed.map(({ name }) => name),
    key,
  };
  return { job, source, fixture, preview, inlineRows: typeof written === 'string' ? undefined : written };
}
