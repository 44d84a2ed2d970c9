import { onTestFinished } from 'vitest';
import { play } from '../../electron/engine/run/play';
import { startSandbox } from '../../electron/sandbox/sandbox';
import { errorsOf, loadText } from './jobs';
import { scratchFolder } from './scratch-folder';

/** A sandbox for the current test, and a way to play a job's text on it to the end, as the window does. */
export async function sandboxForTest() {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.stop());
  async function playText(text: string, request = {}) {
    const { job, diagnostics } = loadText(text);
    if (errorsOf(diagnostics).length > 0) throw new Error(errorsOf(diagnostics).join('\n'));
    const destination = { kind: 'sandbox' as const, target: sandbox.target };
    const { result, automaticStream } = await play({
      job,
      destination,
      directory: scratchFolder(),
      ...request,
    });
    const played = await result;
    onTestFinished(() => played.ledger.close());
    return { job: 'job.conf', ...played, automaticStream, acks: [...played.ledger.acks()] };
  }
  return { ...sandbox, playText };
}
