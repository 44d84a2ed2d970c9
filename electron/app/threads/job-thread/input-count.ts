import { configToJson } from '../../../../shared/hocon/to-json';
import type { SinkInput, SourceRows } from '../../../../shared/job/job';
import { type Stages, runTransforms, keepsRowCount } from '../../../../shared/pipeline/run-transforms';
import { FailureError } from '../../../../shared/run/failure';
import { type GoodAnalysis, previewRun } from './analysis';
import { SourcePages } from './source-page';

/** The pieces of a source's rows from `offset` on, after each transform. */
export function* stagesFrom(
  pages: SourcePages,
  { job, context }: Pick<GoodAnalysis, 'job' | 'context'>,
  { source, transforms }: SinkInput,
  offset: number,
  count = Infinity,
): Generator<Stages> {
  const run = { ...previewRun(context), withinTime: job.withinTime };
  let index = offset;
  for (const whole of pages.rowsFrom(source, context, offset, count)) {
    const batch = whole.slice(0, offset + count - index);
    yield* runTransforms(transforms, batch, { sourceRow: index + 1, serial: index }, run);
    index += batch.length;
    if (index >= offset + count) return;
  }
}

/** Changes whenever the transforms of an input might give other rows. */
export function rulesOfInput({ source, transforms }: SinkInput): string {
  return JSON.stringify([
    source.name,
    source.fields,
    source.table,
    transforms.map(({ name, block }) => [name, configToJson(block)]),
  ]);
}

/** Counts the rows that each transform of an input gives, a piece at a time. Only inputs that can change the count need one. */
export class InputCount {
  isDone = false;
  /** For each transform: how many rows it has given. */
  readonly rowCounts: number[];
  /** For each transform and each row of the source: the lines that the stage shows up to that row. A dropped row has one. */
  readonly linesUpTo: number[][];
  readonly sentUpTo: number[] = [];

  constructor(
    readonly rows: SourceRows,
    stageCount: number,
    private readonly pieces: Iterator<Stages>,
  ) {
    this.rowCounts = Array.from({ length: stageCount }, () => 0);
    this.linesUpTo = this.rowCounts.map(() => []);
  }

  step(): void {
    const [sourceRows, ...stages] = this.nextPiece() ?? [];
    if (!sourceRows) return void (this.isDone = true);
    const first = this.sentUpTo.length + 1;
    for (const [stage, linesUpTo] of this.linesUpTo.entries()) {
      const made = new Uint32Array(sourceRows.length);
      for (const { sourceRow = first } of stages[stage] ?? [])
        made[sourceRow - first] = (made[sourceRow - first] ?? 0) + 1;
      let total = this.rowCounts[stage] ?? 0;
      for (const count of made) {
        total += count;
        linesUpTo.push((linesUpTo.at(-1) ?? 0) + Math.max(1, count));
        if (stage === stages.length - 1) this.sentUpTo.push(total);
      }
      this.rowCounts[stage] = total;
    }
  }

  private nextPiece(): Stages | undefined {
    try {
      const next = this.pieces.next();
      return next.done ? undefined : next.value;
    } catch (error) {
      // The scan of the same file reports why it cannot be read to its end.
      if (error instanceof FailureError) return undefined;
      throw error;
    }
  }
}

/** The counts of a job's inputs. One is kept through edits that leave its rows and its transforms as they are. */
export class InputCounts {
  private byRules = new Map<string, InputCount>();

  of(input: SinkInput): InputCount | undefined {
    return this.byRules.get(rulesOfInput(input));
  }

  get unfinished(): InputCount[] {
    return [...this.byRules.values()].filter(({ isDone }) => !isDone);
  }

  /** Takes up a newly loaded job, and counts for a moment, which is enough for a small one. */
  follow(pages: SourcePages, analysis: Pick<GoodAnalysis, 'job' | 'context'>): void {
    const inputs = analysis.job.sinks
      .flatMap((sink) => sink.inputs)
      .filter(({ transforms }) => !keepsRowCount(transforms));
    this.byRules = new Map(
      inputs.map((input) => {
        const { source, transforms } = input;
        const kept = this.of(input);
        const count =
          kept?.rows === source.rows
            ? kept
            : new InputCount(source.rows, transforms.length, stagesFrom(pages, analysis, input, 0));
        return [rulesOfInput(input), count];
      }),
    );
    const until = performance.now() + 40;
    for (const count of this.unfinished) while (!count.isDone && performance.now() < until) count.step();
  }
}
