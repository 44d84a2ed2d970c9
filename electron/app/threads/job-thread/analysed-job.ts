import type { GoodAnalysis, Analysis } from './analysis';
import { InputCounts } from './input-count';
import { SentRows } from './sent-rows';
import { SourcePages } from './source-page';
import type { SourceScan } from './source-scan';

/** Everything that the job thread holds for one open job. */
export class AnalysedJob {
  /** The analysis of the last text that parsed. */
  lastGood: GoodAnalysis | undefined;
  readonly sentRows = new SentRows();
  readonly pages = new SourcePages();
  readonly counts = new InputCounts();
  /** By the name of their source. */
  scans = new Map<string, SourceScan>();
  /** A search for a row ends when the next one begins. */
  finding = new AbortController();
  private last: Analysis | undefined;

  /** The analysis of the last text, whether it parsed or not. */
  get latest(): Analysis {
    if (!this.last) throw new Error('No text has been analysed yet.');
    return this.last;
  }

  set latest(analysis: Analysis) {
    this.last = analysis;
  }

  close(): void {
    this.finding.abort();
  }
}
