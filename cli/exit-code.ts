export const exitCodes = { success: 0, failed: 1, invalid: 2, unreachable: 3, interrupted: 130 } as const;

const byFailureCode: Record<string, number> = {
  'program-missing': exitCodes.unreachable,
  'sandbox-failed': exitCodes.unreachable,
  'disk-full': exitCodes.failed,
  'ledger-unwritable': exitCodes.failed,
  'temporary-folder': exitCodes.failed,
  'output-closed': exitCodes.failed,
  unexpected: exitCodes.failed,
};

/** For a failure that kept a command from starting its work. Most are faults of the job or the arguments. */
export function exitCodeOfFailure(code: string): number {
  return byFailureCode[code] ?? exitCodes.invalid;
}

/** Over several jobs, and over several faults of one, the highest wins. */
export function raiseExitCode(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}
