import { pathLookup } from '../../pipeline/columns';
import { mappedPosition } from '../../pipeline/output';
import { orderPath } from '../../pipeline/pipeline';
import { figure } from '../../text/figures';
import type { Range } from '../../text/range';
import { mostRows } from '../bench';
import type { Block } from '../../options/block';
import { type Job, type Sink, type SourceRows, sourcesOf } from '../job';
import { didYouMean, nearestName } from '../../text/spelling';

function rowCount(rows: SourceRows): number {
  if (rows.kind === 'inline') return rows.items.length * rows.copies;
  if (rows.kind === 'file') return rows.total;
  return rows.kind === 'generated' ? rows.count : 0;
}

function checkRowLimit({ sinks, bench }: Job, root: Block, at: Range | undefined): void {
  const counts = sinks.flatMap(sourcesOf).map((source) => ({ source, count: rowCount(source.rows) }));
  const total = counts.reduce((sum, { count }) => sum + count, 0) * bench.repeat;
  if (total <= mostRows) return;
  const largest = counts.sort((a, b) => b.count - a.count)[0]?.source.block;
  const cause = (bench.repeat > 1 && at) || (largest?.entries.get('row.num')?.value ?? largest ?? root.at);
  const message = `The job would send ${figure(total)} rows, over the limit of 10 million rows a run. Lower row.num, parallelism or repeat.`;
  root.findings.error(cause, 'too-many-rows', message);
}

function checkOrderBy(orderBy: string, sink: Sink, root: Block, block: Block | undefined): void {
  if (!sink.hasWholeSchema || pathLookup(sink.fields, orderPath(sink, orderBy))) return;
  const written = block?.text('order_by') === orderBy ? block.value('order_by') : undefined;
  const meant = nearestName(
    orderBy,
    sink.fields.map(({ name }) => name),
  );
  const message = `order_by names "${orderBy}", which is not a field of the input of ${sink.name}.${didYouMean(meant)}`;
  root.findings.error(
    written ?? root.at,
    'unknown-field',
    message,
    written && root.findings.fixes.respell(written, orderBy, meant),
  );
}

function checkExpectedSinks({ sinks }: Job, expect: Block | undefined): void {
  const names = sinks.map(({ name }) => name);
  for (const row of expect?.blocks('rows') ?? []) {
    const name = row.text('sink');
    if (name === undefined || names.includes(name)) continue;
    row.findings.error(
      row.rangeOf('sink'),
      'bad-option',
      `The job has no sink "${name}". It has ${names.join(', ')}.`,
    );
  }
}

/** Checks the `bench` settings, flags included, against the sinks that they apply to. */
export function checkBench(job: Job, root: Block): void {
  const block = root.block('bench');
  const { orderBy, retries } = job.bench;
  checkRowLimit(job, root, block?.value('repeat'));
  checkExpectedSinks(job, block?.block('expect'));
  for (const sink of job.sinks) {
    if (orderBy !== undefined) checkOrderBy(orderBy, sink, root, block);
    if (retries > 0 && sink.hasWholeSchema && mappedPosition(sink, 'id') < 0) {
      const cure =
        sink.output.kind === 'json'
          ? 'JSON format sends none: use native format with an id field'
          : 'Map an id field';
      const message = `${sink.name} sends rows without ids, so a retry may store a row twice. ${cure}.`;
      root.findings.warning(block?.value('retries') ?? root.at, 'retries-without-ids', message);
    }
  }
}
