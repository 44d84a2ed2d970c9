import { rowWriter } from '../message/json-payload';
import { failureOf } from '../run/failure';
import type { Row, BadRow } from '../schema/row';
import type { RunIdentity, WithinTime, Transform, RowOccasion } from './transform';

/** A row on its way through the transforms. */
export interface TransformedRow {
  readonly value: Row | BadRow;
  /** The number of the row that it was made from, counted from 1 within its source. It is absent without transforms. */
  readonly sourceRow?: number;
}

/** For some consecutive rows of a source: those rows, and then what each transform left of them. */
export type Stages = readonly (readonly TransformedRow[])[];

export interface TransformRun extends RunIdentity {
  readonly withinTime?: WithinTime;
}

const batchLimitMs = 250;
const rowLimitMs = 1000;

function failedRow({ name, inputFields }: Transform, row: Row, code: string, reason: string): BadRow {
  const next = 'Change the row or the transform.';
  return {
    failure: { code, message: `${name} fails. ${reason}`, next },
    raw: rowWriter(inputFields)(row.values),
  };
}

function applyToAll(
  transform: Transform,
  rows: readonly TransformedRow[],
  occasion: RowOccasion,
  serialOfRowZero: number,
  stage: number,
): TransformedRow[] {
  const results: TransformedRow[] = [];
  let lastSourceRow: number | undefined;
  for (const row of rows) {
    const { value, sourceRow = 0 } = row;
    if ('failure' in value) {
      results.push(row);
      continue;
    }
    occasion.serial = serialOfRowZero + sourceRow;
    // Each stage draws from a range of its own.
    if (sourceRow !== lastSourceRow) occasion.draws = stage * 2 ** 32;
    lastSourceRow = sourceRow;
    try {
      for (const made of transform.apply(value, occasion))
        results.push(made === value ? row : { value: made, sourceRow });
    } catch (error) {
      // The date and decimal libraries throw errors of their own for a value that is out of range.
      results.push({
        value: failedRow(transform, value, 'transform-failed', failureOf(error).message),
        sourceRow,
      });
    }
  }
  return results;
}

/**
 * Passes a batch of one source's rows through its transforms. It normally gives one piece. If patterns make the batch
 * slow, it gives a piece for each row, so that the caller can stop in between, and fails a row that takes too long.
 */
export function* runTransforms(
  transforms: readonly Transform[],
  batch: readonly (Row | BadRow)[],
  first: { readonly sourceRow: number; readonly serial: number },
  { runId, clock, withinTime }: TransformRun,
): Iterable<Stages> {
  if (transforms.length === 0) return yield [batch.map((value) => ({ value }))];
  const occasion: RowOccasion = { runId, clock, serial: 0, draws: 0 };
  /** Adds the stages that follow to `stages`, where they stay if the work is cut off. */
  const complete = (stages: (readonly TransformedRow[])[]): Stages => {
    for (const [stage, transform] of transforms.entries())
      stages.push(
        applyToAll(transform, stages[stage] ?? [], occasion, first.serial - first.sourceRow, stage),
      );
    return stages;
  };
  const rows = batch.map((value, index) => ({ value, sourceRow: first.sourceRow + index }));
  if (!withinTime || !transforms.some(({ usesPatterns }) => usesPatterns)) return yield complete([rows]);
  const whole = rows.length > 1 && withinTime(batchLimitMs, () => complete([rows]));
  if (whole) return yield whole;

  for (const row of rows) {
    const stages: (readonly TransformedRow[])[] = [[row]];
    withinTime(rowLimitMs, () => complete(stages));
    const [stuck, input] = [transforms[stages.length - 1], stages.at(-1)?.[0]?.value];
    if (stuck && input && !('failure' in input)) {
      const reason = `A pattern was still running after ${rowLimitMs / 1000} s. Nested repeats such as (a+)+ can take for ever.`;
      const failed = [
        { value: failedRow(stuck, input, 'pattern-too-slow', reason), sourceRow: row.sourceRow },
      ];
      while (stages.length <= transforms.length) stages.push(failed);
    }
    yield stages;
  }
}

/** How many rows come out is known beforehand only if every transform gives one for each that goes in. */
export const keepsRowCount = (transforms: readonly Transform[]): boolean =>
  transforms.every(({ whyDropped }) => !whyDropped);
