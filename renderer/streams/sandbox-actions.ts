import type { JobCommand } from '../../shared/edit/command';
import type { PlainEntry, PlainValue } from '../../shared/hocon/write/plain';
import { FailureError } from '../../shared/run/failure';
import { declarationOf, plainData } from '../../shared/edit/stream-declaration';
import { counted } from '../../shared/text/figures';
import { sandboxTarget } from '../../shared/view/target';
import { createPerJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { editJob } from '../job/edit-job';
import { showResults } from '../navigation/panes';
import { notify } from '../ui/notices';
import { chooseStream, refreshStreams } from './browsing';

type OpenDialog = { readonly kind: 'stream'; readonly name?: string } | { readonly kind: 'copy' | 'verify' };

export const useStreamsDialog = createPerJob<{ open?: OpenDialog }>({});

export function showDialog(open?: OpenDialog): void {
  useStreamsDialog.setState({ open });
}

export const newStream = (): void => showDialog({ kind: 'stream' });
export const copyStreams = (): void => showDialog({ kind: 'copy' });

export function useOnSandbox(): boolean {
  return useMainState(({ target }) => target?.chosen === sandboxTarget);
}

/** A path below `bench.sandbox.streams` and its value. With no value, it is removed. */
type StreamChange = readonly [path: readonly string[], value?: PlainValue];

/** Writes the changes as one step of undo. The sandbox follows the text. */
export async function setDeclared(...changes: readonly StreamChange[]): Promise<boolean> {
  const isDone = await editJob(
    ...changes.map(([path, value]): JobCommand => ({
      type: 'set-bench',
      path: ['sandbox', 'streams', ...path],
      value,
    })),
  );
  refreshStreams();
  return isDone;
}

export function declareStream(
  name: string,
  subjects: readonly string[],
  rest: readonly PlainEntry[] = [],
): Promise<boolean> {
  return setDeclared([[name], { kind: 'object', entries: [['subjects', plainData(subjects)], ...rest] }]);
}

/** Brings the sandbox's streams into view. */
export async function showSandbox(stream?: string): Promise<void> {
  if (useMainState.getState().target?.chosen !== sandboxTarget) await main.chooseTarget(sandboxTarget);
  chooseStream(stream);
  showResults('streams');
}

export async function purgeStream(name: string): Promise<void> {
  await main.purgeSandboxStream(name);
  refreshStreams();
  notify({
    tone: 'info',
    message: `Purged ${name}.`,
    next: 'It still remembers ids. Reset Sandbox forgets them.',
  });
}

export async function copyStreamsFrom(target: string): Promise<void> {
  const streams = await main.streamsOfTarget(target);
  if (streams.length === 0)
    throw new FailureError({ code: 'unknown-stream', message: 'That server has no streams.' });
  if (
    !(await setDeclared([
      [],
      declarationOf(streams, useMainState.getState().job?.outline?.bench.layout?.nodes),
    ]))
  )
    return;
  await showSandbox();
  notify({ tone: 'info', message: `Copied ${counted(streams.length, 'stream')} into bench.sandbox.` });
}

export async function copySandboxCommand(): Promise<void> {
  await main.copySandboxCommand();
  notify({ tone: 'info', message: 'Copied a command that points nats at the sandbox.' });
}
