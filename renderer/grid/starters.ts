import type { SettingCommand } from '../../shared/edit/command';
import { bytesOfCellText } from '../../shared/grid/bytes-text';
import type { PlainEntry } from '../../shared/hocon/write/plain';
import { toBase64 } from '../../shared/schema/base64';
import { sandboxTarget } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { editJob } from '../job/edit-job';

const string = { kind: 'string' } as const;
const url: PlainEntry = ['url', 'nats://127.0.0.1:4222'];

/** The columns of the native one are those of the default mapping. */
const starters = {
  native: {
    fields: [
      { name: 'subject', type: string },
      { name: 'id', type: string },
      { name: 'headers', type: { kind: 'map', key: string, value: string } },
      { name: 'data', type: { kind: 'bytes' } },
    ],
    rows: [
      {
        kind: 'INSERT',
        values: [
          'events.created',
          'event-1',
          { kind: 'object', entries: [] },
          toBase64(bytesOfCellText('Hello')),
        ],
      },
    ],
    sinkOptions: [url, ['format', 'native']],
  },
  json: {
    fields: [
      { name: 'id', type: { kind: 'int' } },
      { name: 'name', type: string },
    ],
    rows: [{ kind: 'INSERT', values: [{ kind: 'number', text: '1' }, 'First'] }],
    sinkOptions: [url, ['format', 'json'], ['subject', 'events']],
  },
} satisfies Record<string, Omit<SettingCommand & { type: 'create-job' }, 'type'>>;

/** Adds whichever of a source and a sink the job lacks. Nobody chose the new sink's URL, so it starts on the sandbox. */
export async function startJob(format: keyof typeof starters, hasSink: boolean): Promise<void> {
  const added = await editJob({ type: 'create-job', ...starters[format] });
  if (added && !hasSink) await main.chooseTarget(sandboxTarget);
}
