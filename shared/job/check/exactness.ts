import type { Diagnostic } from '../../text/diagnostic';
import type { Job } from '../job';

/** Whether SeaTunnel would send what Sinkbench sends. */
interface Exactness {
  readonly exact: boolean;
  /** Why not, as sentences. */
  readonly reasons: readonly string[];
}

const leniencies = new Map([
  ['byte-list', 'Bytes are written as a list, which SeaTunnel reads as null.'],
  ['mixed-date-shapes', 'A column mixes date shapes, which SeaTunnel fails on.'],
  ['system-subject', 'A system subject is refused here, but SeaTunnel would publish to it.'],
  ['env-missing', 'SeaTunnel refuses a job without an env block.'],
  ['refused-by-seatunnel', 'SeaTunnel refuses an option or a key that Sinkbench takes.'],
  ['bad-row-kind', 'SeaTunnel refuses the whole job when a row has no valid kind.'],
  ['fails-in-seatunnel', 'SeaTunnel fails on a value that Sinkbench sends.'],
  ['read-otherwise', 'SeaTunnel reads a key or a value in another way.'],
  ['several-tables', 'With several tables, SeaTunnel sends every row once for each table.'],
]);

/** `diagnostics` are those of loading the job together with those of `checkRows`. */
export function exactnessOf({ bench, sources, sinks }: Job, diagnostics: readonly Diagnostic[]): Exactness {
  if (sinks[0]?.output.kind === 'bridge')
    return { exact: false, reasons: ['It is a Kinesis bridge config.'] };
  const reasons = [
    sources.some(({ fixture }) => fixture) && "The rows come from a fixture, in place of the job's sources.",
    bench.columns.length > 0 && 'bench.columns computes fields that SeaTunnel does not.',
    bench.payload !== undefined && 'bench.payload checks and encodes payloads, which SeaTunnel does not.',
    bench.dlq !== undefined && 'bench.dlq sends dead letters, which SeaTunnel does not.',
    bench.repeat > 1 && 'bench.repeat sends the rows more often than SeaTunnel does.',
    ...Array.from(leniencies, ([code, reason]) => diagnostics.some((found) => found.code === code) && reason),
  ].filter((reason) => reason !== false);
  return { exact: reasons.length === 0, reasons };
}
