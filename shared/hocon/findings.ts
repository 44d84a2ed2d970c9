import type { Diagnostic, QuickFix } from '../text/diagnostic';
import type { Range } from '../text/range';

const maxOfOneSeverity = 100;

/** Gathers diagnostics. A file of noise has one on every line, so only the first hundred of a severity are kept. */
export class Findings {
  readonly all: Diagnostic[] = [];
  private readonly counts = { error: 0, warning: 0, note: 0 };

  get hasError(): boolean {
    return this.counts.error > 0;
  }

  add(diagnostic: Diagnostic): void {
    if (this.counts[diagnostic.severity]++ < maxOfOneSeverity) this.all.push(diagnostic);
  }

  error({ start, end }: Range, code: string, message: string, fix?: QuickFix): void {
    this.add({ start, end, severity: 'error', code, message, ...(fix && { fixes: [fix] }) });
  }

  warning({ start, end }: Range, code: string, message: string, fix?: QuickFix): void {
    this.add({ start, end, severity: 'warning', code, message, ...(fix && { fixes: [fix] }) });
  }
}
