import type { JobCommand } from '../../shared/edit/command';
import type { PlainValue } from '../../shared/hocon/write/plain';
import type { StreamExpectation } from '../../shared/job/bench';
import { outcomes } from '../../shared/run/ack';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { editJob, commitTyping } from '../job/edit-job';
import { replay } from '../run/publishing';
import { notify } from '../ui/notices';

const setExpected = (path: readonly string[], value?: PlainValue): JobCommand => ({
  type: 'set-bench',
  path: ['expect', ...path],
  value,
});

async function writeGoldenFiles(stream?: string): Promise<{ commands: JobCommand[]; names: string }> {
  const files = await main.acceptMessages(stream);
  return {
    commands: files.map(([name, file]) => setExpected(['streams', name, 'messages'], file)),
    names: files.map(([, file]) => file).join(', '),
  };
}

/** Writes the shown run into the job as `bench.expect`. What the job expects of streams stays. */
export async function saveExpectations(): Promise<void> {
  const saved = await main.runExpectations();
  if (saved === 'replay') {
    await replay();
    return saveExpectations();
  }
  if (!saved) return;
  const golden = saved.withMessages ? await writeGoldenFiles() : undefined;
  const values = new Map(saved.acks.entries);
  const hasStreams = useMainState.getState().job?.outline?.bench.expect?.streams !== undefined;
  const ofAcks = hasStreams
    ? [...outcomes, 'stream', 'rows'].map((key) => setExpected([key], values.get(key)))
    : [setExpected([], saved.acks)];
  if (await editJob(...ofAcks, ...(golden?.commands ?? [])))
    notify({
      tone: 'info',
      message: `The run was written into the job as bench.expect${golden ? `, and its messages to ${golden.names}` : ''}.`,
    });
}

/** What a stream gained in the shown run becomes what is expected of it. */
export async function acceptMessages(stream: string): Promise<void> {
  await commitTyping();
  const { commands, names } = await writeGoldenFiles(stream);
  if (await editJob(...commands))
    notify({ tone: 'info', message: `Wrote ${names}.`, next: 'Publish again to check it.' });
}

export async function ignoreField({ name, ignore }: StreamExpectation, path: string): Promise<void> {
  await editJob(setExpected(['streams', name, 'ignore'], { kind: 'list', items: [...ignore, path] }));
}
