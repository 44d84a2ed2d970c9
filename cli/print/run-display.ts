import type { Play } from '../../electron/engine/run/play';
import type { Run } from '../../electron/engine/run/run';
import type { Ack } from '../../shared/run/ack';
import type { Failure } from '../../shared/run/failure';
import { resumeWarnings } from '../../shared/run/run-warnings';
import { inert } from '../../shared/text/inert';
import type { OutputFlags } from '../flags';
import { ackPrinter } from './acks';
import { ProgressBar } from './progress-bar';
import { printStatus, printWarning, results } from './terminal';

const unsentPerWrite = 2048;
/** A table's first rows wait this long for others, so that a short run's columns line up. */
const gatherMs = 250;

/** What is shown while one job runs: its heading, its acks as they come, and the progress bar. */
export class RunDisplay {
  /** Undefined with --quiet, so that the run need not gather acks for nobody. */
  readonly onAcks: ((acks: readonly Ack[]) => void) | undefined;
  private readonly print: ReturnType<typeof ackPrinter>;
  private readonly bar = new ProgressBar();
  private run: Run | undefined;
  private gathered: Ack[] | undefined;
  private headed = false;
  private onSandbox = false;

  constructor(
    private readonly job: string,
    sinks: number,
    private readonly flags: OutputFlags,
  ) {
    this.print = ackPrinter(job, sinks, flags);
    this.gathered = flags.json ? undefined : [];
    this.onAcks = this.print && ((acks) => this.show(acks));
  }

  readonly onStatus = (status: string): void => this.note(printStatus, status);

  readonly onDiverted = ({ message }: Failure): void => this.note(printWarning, message);

  /** Resolves when the run has ended and all its acks are printed. */
  async follow({ run, automaticStream }: Play, onSandbox: boolean): Promise<void> {
    this.run = run;
    this.onSandbox = onSandbox;
    if (automaticStream && !this.flags.quiet) printStatus('Sandbox stream auto-created: binding not tested.');
    for (const warning of resumeWarnings(run.progress())) printWarning(warning);
    this.bar.follow(() => run.progress());
    const gathering = setTimeout(() => this.showGathered(), gatherMs);
    const { ending, totals } = await run.ended;
    clearTimeout(gathering);
    this.bar.stop();
    this.showGathered();
    this.printHeading();
    if (ending === 'unreachable' || !this.print) return;
    if (!this.flags.json) results.line();
    else if (totals.unsent > 0) await this.printUnsent(run);
  }

  private note(print: (text: string) => void, text: string): void {
    if (this.flags.quiet) return;
    this.bar.clear();
    print(text);
  }

  private showGathered(): void {
    const acks = this.gathered ?? [];
    this.gathered = undefined;
    this.show(acks);
  }

  private show(acks: readonly Ack[]): void {
    // A halted run settles its unsent rows in one rush, which no reader could hold back.
    const tried = acks.filter(({ outcome }) => outcome !== 'unsent');
    this.gathered?.push(...tried);
    if (this.gathered || tried.length === 0) return;
    this.bar.clear();
    this.printHeading();
    this.print?.(tried);
    // Lines that a slow reader has not taken must not pile up in memory.
    if (!results.isBackedUp) return;
    this.run?.pause();
    void results.drained().then(() => this.run?.resume());
  }

  private async printUnsent({ ledger }: Run): Promise<void> {
    const unsent: Ack[] = [];
    for (const ack of ledger.acks()) {
      if (ack.outcome !== 'unsent' || unsent.push(ack) < unsentPerWrite) continue;
      this.print?.(unsent.splice(0));
      await results.drained();
      if (results.closed.aborted) return;
    }
    this.print?.(unsent);
  }

  private printHeading(): void {
    if (this.headed || this.flags.json) return;
    this.headed = true;
    const server = this.run?.progress().server;
    const where =
      server &&
      `→ ${this.onSandbox ? 'sandbox' : server.url} (nats-server ${server.version}, ${server.transport})`;
    results.line(
      `${results.paint('bold', inert(this.job))}${where ? ` ${results.paint('dim', inert(where))}` : ''}`,
    );
  }
}
