export const exitCodes = { success: 0, failed: 1, invalid: 2, unreachable: 3, interrupted: 130 } as const;

const unreachableCodes = new Set([
  ...['program-missing', 'sandbox-failed', 'unknown-host', 'connection-refused', 'connect-timeout'],
  ...[
    'connect-failed',
    'wrong-scheme',
    'tls-not-offered',
    'tls-first',
    'untrusted-certificate',
    'client-certificate',
  ],
  ...['bad-login-key', 'auth-required', 'auth-failed', 'inbox-denied', 'api-denied', 'unknown-domain'],
  ...['aws-login', 'kinesis-unreachable'],
]);

const byFailureCode: Record<string, number> = {
  'api-error': exitCodes.failed,
  'api-timeout': exitCodes.failed,
  'connection-lost': exitCodes.failed,
  'jetstream-disabled': exitCodes.failed,
  'stream-unavailable': exitCodes.failed,
  'kinesis-error': exitCodes.failed,
  'offset-moved': exitCodes.failed,
  'offset-refused': exitCodes.failed,
  'disk-full': exitCodes.failed,
  'ledger-unwritable': exitCodes.failed,
  'temporary-folder': exitCodes.failed,
  'output-closed': exitCodes.failed,
  'service-exited': exitCodes.failed,
  'service-not-connected': exitCodes.failed,
  unexpected: exitCodes.failed,
};

/** For a failure that kept a command from starting its work. Most are faults of the job or the arguments. */
export function exitCodeOfFailure(code: string): number {
  return unreachableCodes.has(code) ? exitCodes.unreachable : (byFailureCode[code] ?? exitCodes.invalid);
}

/** Over several jobs, and over several faults of one, the highest wins. */
export function raiseExitCode(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}
