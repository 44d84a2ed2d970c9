import { rowsIn } from '../../shared/run/ack';
import type { RunProgress } from '../../shared/run/progress';
import { duration, figure } from '../../shared/text/figures';
import { notes } from './terminal';

const barWidth = 24;
const redrawEveryMs = 100;

function describe({ totals, totalRows, elapsedMs, state }: RunProgress): string {
  const done = rowsIn(totals);
  const filled = totalRows ? Math.min(barWidth, Math.floor((barWidth * done) / totalRows)) : 0;
  const isUnderWay = state === 'publishing' && done > 0;
  return [
    totalRows
      ? `${'█'.repeat(filled)}${'░'.repeat(barWidth - filled)} ${Math.floor((100 * done) / totalRows)}%`
      : '',
    totalRows ? `${figure(done)}/${figure(totalRows)}` : `${figure(done)} rows`,
    isUnderWay ? `${figure((1000 * done) / elapsedMs)}/s` : state,
    isUnderWay && totalRows ? `${duration((elapsedMs * (totalRows - done)) / done)} left` : '',
    totals.failed > 0 ? `${figure(totals.failed)} failed` : '',
  ]
    .filter(Boolean)
    .join('  ');
}

/** One line on standard error that is drawn over and over. A pipe or a file gets nothing. */
export class ProgressBar {
  private timer: NodeJS.Timeout | undefined;
  private isDrawn = false;

  follow(progress: () => RunProgress): void {
    if (!notes.isTerminal) return;
    const draw = (): void => {
      notes.write(`${describe(progress()).slice(0, notes.columns - 1)}\x1b[K\r`);
      this.isDrawn = true;
    };
    draw();
    this.timer = setInterval(draw, redrawEveryMs);
  }

  /** Makes room for other output. The bar comes back beneath it. */
  clear(): void {
    if (this.isDrawn) notes.write('\r\x1b[K');
    this.isDrawn = false;
  }

  stop(): void {
    clearInterval(this.timer);
    this.clear();
  }
}
