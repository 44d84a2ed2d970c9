import type { JobCommand, NewRow, SettingCommand } from '../../shared/edit/command';
import type { PlainEntry } from '../../shared/hocon/write/plain';
import { natsSink } from '../../shared/job/catalogue/nats-sink';
import { sandboxTarget } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { editJob } from '../job/edit-job';
import { currentSelection } from '../job/selection';

const string = { kind: 'string' } as const;
const url: PlainEntry = ['url', 'nats://127.0.0.1:4222'];

/** The native one has the columns of the default mapping, but keeps its payloads as text that can be read. */
const starters = {
  native: {
    fields: [
      { name: 'subject', type: string },
      { name: 'id', type: string },
      { name: 'headers', type: { kind: 'map', key: string, value: string } },
      { name: 'payload', type: string },
    ],
    rows: [
      {
        kind: 'INSERT',
        values: ['events.created', 'event-1', { kind: 'object', entries: [] }, 'Hello'],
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
export async function startJob(
  format: keyof typeof starters,
  rows: readonly NewRow[] = starters[format].rows,
): Promise<void> {
  const { sink } = currentSelection();
  const commands: JobCommand[] = [{ type: 'create-job', ...starters[format], rows }];
  if (
    format === 'native' &&
    sink?.output.kind !== 'json' &&
    !useMainState.getState().job?.outline?.sources.length
  )
    commands.push({
      type: 'map-converted',
      sink: sink?.name ?? natsSink.name,
      part: 'data',
      column: 'payload',
    });
  if ((await editJob(...commands)) && !sink) await main.chooseTarget(sandboxTarget);
}
