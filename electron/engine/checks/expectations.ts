import type { Expectations, RowExpectation } from '../../../shared/job/bench';
import { outcomes, rowsIn, type Ack } from '../../../shared/run/ack';
import type { RunProgress } from '../../../shared/run/progress';
import { missSubject, mostMissesKept, type CheckResult, type AckMiss } from '../../../shared/run/verdict';
import type { Ledger } from '../ledger/ledger';
import { Slices } from '../system/slices';
import type { Check } from './check';

/** The name of the result that covers the single rows. */
export const rowsResult = 'rows';

export const isTrouble = ({ outcome }: Ack): boolean => outcome === 'failed' || outcome === 'unknown';

/** Compares a run with a job's `bench.expect`. If the job has none, every failed or unknown row counts against it. */
export class Judge {
  private readonly byRow = new Map<number, RowExpectation[]>();
  private readonly expect: Expectations;

  constructor(private readonly stated: Expectations | undefined) {
    this.expect = stated ?? { totals: {}, rows: [] };
    for (const wanted of this.expect.rows)
      this.byRow.set(wanted.row, [...(this.byRow.get(wanted.row) ?? []), wanted]);
  }

  /** Whether the job names this row's outcome, by the row or by a total above zero. A lost dead letter is never expected. */
  readonly isExpected = (ack: Pick<Ack, 'sink' | 'row' | 'outcome' | 'error' | 'deadLetter'>): boolean => {
    // A row that is only planned has no error yet, and no dead letter to lose.
    if (this.expect.deadLetters && ack.outcome === 'failed' && ack.error && !ack.deadLetter) return false;
    return (
      Boolean(this.expect.totals[ack.outcome]) ||
      this.expectationsFor(ack).some(({ outcome, error }) =>
        outcome ? outcome === ack.outcome : error !== undefined,
      )
    );
  };

  missesOfRow(ack: Ack, ledger: Ledger): AckMiss[] {
    const actual = { outcome: ack.outcome, stream: ack.stream, subject: ack.subject, error: ack.error?.code };
    const own = this.expectationsFor(ack);
    // A row's own stream wins over the one for all rows.
    const takesCommonStream = ack.stream !== undefined && own.every(({ stream }) => stream === undefined);
    const wanted = takesCommonStream ? [...own, { row: ack.row, stream: this.expect.stream }] : own;
    const sink = ledger.header.sinks.length > 1 ? ack.sink : undefined;
    const misses: AckMiss[] = [];
    for (const expectation of wanted) {
      for (const key of ['outcome', 'stream', 'subject', 'error'] as const) {
        const expected = expectation[key];
        if (expected === undefined || expected === actual[key]) continue;
        misses.push({ key, sink, row: ack.row, expected, actual: actual[key] ?? null });
      }
    }
    return misses;
  }

  /** The misses that belong to no row of the run: totals, and expectations that found nothing to judge. */
  private missesOfRun(ledger: Ledger): AckMiss[] {
    const { totals: wanted, stream, rows } = this.expect;
    const totals = ledger.totals();
    const misses = outcomes.flatMap((key): AckMiss[] => {
      const expected = wanted[key];
      return expected === undefined || expected === totals[key]
        ? []
        : [{ key, expected, actual: totals[key] }];
    });
    if (stream !== undefined && totals.stored + totals.duplicate === 0 && wanted.stored !== 0) {
      misses.push({ key: 'stream', expected: stream, actual: null });
    }
    for (const { row, sink, outcome } of rows) {
      const exists = (sink === undefined ? ledger.header.sinks : [sink]).some((name) =>
        ledger.ackOf(name, row),
      );
      if (!exists) misses.push({ key: 'row', sink, row, expected: outcome ?? 'a row', actual: null });
    }
    // Expectations such as `failed = 0` hold for a run of no rows, which has checked nothing.
    if (this.stated && misses.length === 0 && rowsIn(totals) === 0 && wanted.stored !== 0)
      misses.push({ key: 'sent', expected: 'at least 1', actual: 0 });
    return misses;
  }

  /** Gives a result for each expected total, one for each other miss of the whole run, and one for all the rows. */
  async results(ledger: Ledger, { ending }: RunProgress): Promise<CheckResult[]> {
    const { totals: wanted, stream, rows, deadLetters } = this.expect;
    const { failed, unknown } = ledger.totals();
    // A run that never reached its server says nothing about the expectations.
    const isJudged = ending !== 'unreachable';
    const ofRun = new Map<string, CheckResult>();
    for (const outcome of isJudged ? outcomes : []) {
      const name = `expect ${outcome} rows`;
      if (wanted[outcome] !== undefined) ofRun.set(name, { name, expectations: 1 });
    }
    for (const miss of isJudged ? this.missesOfRun(ledger) : []) {
      const name = `expect ${missSubject(miss)}`;
      const misses = [...(ofRun.get(name)?.misses ?? []), miss];
      ofRun.set(name, { ...ofRun.get(name), name, misses, missCount: misses.length });
    }
    const misses: AckMiss[] = [];
    let missCount = 0;
    let unexpectedRows = (wanted.failed ? 0 : failed) + (wanted.unknown ? 0 : unknown);
    if (isJudged && (stream !== undefined || rows.length > 0 || (deadLetters && failed > 0))) {
      unexpectedRows = 0;
      const slices = new Slices();
      for (const ack of ledger.acks()) {
        if (isTrouble(ack) && !this.isExpected(ack)) unexpectedRows++;
        for (const miss of this.missesOfRow(ack, ledger)) if (missCount++ < mostMissesKept) misses.push(miss);
        if (slices.isOver()) await slices.next();
      }
    }
    const expectations = Number(stream !== undefined) + rows.length;
    return [...ofRun.values(), { name: rowsResult, expectations, misses, missCount, unexpectedRows }];
  }

  private expectationsFor({ row, sink }: Pick<Ack, 'sink' | 'row'>): RowExpectation[] {
    return this.byRow.get(row)?.filter((wanted) => (wanted.sink ?? sink) === sink) ?? [];
  }
}

export const expectationsCheck: Check = {
  name: 'expect',
  after: ({ job, ledger, progress }) => new Judge(job.bench.expect).results(ledger, progress),
};
