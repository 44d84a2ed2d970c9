import type { Expectations } from '../../../shared/job/bench';
import { maskValues } from '../../../shared/job/secrets/secrets';
import type { Ledger } from '../ledger/ledger';

/**
 * The expectations as they may be shown and kept, with no secret in an expected stream or error code. A name that the
 * ledger's acks show anyway is left as it is, so that it still matches them.
 */
export function maskedExpectations(
  stated: Expectations | undefined,
  secrets: readonly string[] = [],
  ledger?: Ledger,
): Expectations | undefined {
  if (!stated) return undefined;
  // The results of the streams are stored with the run, so their listed messages need not be.
  const expect = { ...stated, streams: undefined };
  if (secrets.length === 0) return expect;
  let acked: Set<string | undefined> | undefined;
  const isAcked = (name: string): boolean => {
    if (!acked) {
      acked = new Set();
      for (const { stream, error } of ledger?.acks() ?? []) acked.add(stream).add(error?.code);
    }
    return acked.has(name);
  };
  const shown = (name: string | undefined): string | undefined => {
    if (name === undefined) return undefined;
    const masked = maskValues(name, secrets);
    return masked === name || isAcked(name) ? name : masked;
  };
  return {
    ...expect,
    stream: shown(expect.stream),
    rows: expect.rows.map((row) => ({ ...row, stream: shown(row.stream), error: shown(row.error) })),
  };
}
