import { outcomes, type Totals } from '../../shared/run/ack';
import { figure } from '../../shared/text/figures';

/** Such as "5 stored, 1 duplicate". What went wrong comes first, since a narrow place shows only the start. */
export function totalsText(totals: Totals): string {
  const present = outcomes.filter((outcome) => totals[outcome] > 0);
  const troubled = present.filter((outcome) => outcome === 'failed' || outcome === 'unknown');
  const ordered = [...new Set([...troubled, ...present])];
  return ordered.map((outcome) => `${figure(totals[outcome])} ${outcome}`).join(', ') || 'No rows';
}
