import { isDeepStrictEqual } from 'node:util';
import { rowsToAdd } from '../../../shared/grid/added-rows';
import { FailureError } from '../../../shared/run/failure';
import { counted } from '../../../shared/text/figures';
import type { EditRounds } from '../../../shared/view/document';
import type { Notice } from '../../../shared/view/question';
import type { StoredRowsRequest } from '../../../shared/view/streams';
import { analysed } from './analysis';
import type { OpenJob } from './open-job';

/** Makes rows of stored messages. It works on their real bytes, which is why the renderer does not do it. */
export async function storedRowEdits(
  job: OpenJob,
  { query, limit, ...names }: StoredRowsRequest,
): Promise<{ edits: EditRounds; notice: Notice }> {
  const { messages, isAtEnd } = await job.engine.readPage(query, limit);
  const { outline } = await analysed(job);
  const source = outline?.sources.find(({ name }) => name === names.source);
  const sink = outline?.sinks.find(({ name }) => name === names.sink);
  if (!source || !sink || messages.length === 0) {
    const message =
      messages.length === 0
        ? 'There are no such messages.'
        : 'The job needs a source and a sink to take rows.';
    throw new FailureError({ code: 'rows-not-added', message });
  }
  const written = await job.analyser.writtenMessages(messages);
  const named = written.messages.map((message) => ({ ...message, name: `message #${message.seq}` }));
  const { command, losses } = rowsToAdd(named, source, sink);
  const notes = [
    ...job.masked(losses),
    written.altered > 0 &&
      `${counted(written.altered, 'payload')} would not be encoded to the very same bytes again.`,
    !isDeepStrictEqual(job.masked(messages), messages) &&
      'They hold a secret of this job, which its text now shows.',
    limit > 1 &&
      !isAtEnd &&
      `They end at #${messages.at(-1)?.seq}. sinkbench read --fixture writes any number to a file.`,
  ].filter(Boolean);
  return {
    edits: await job.analyser.commandEdits([command]),
    notice: {
      tone: notes.length > 0 ? 'caution' : 'info',
      message: `Added ${counted(messages.length, 'row')}.`,
      next: notes.join(' '),
    },
  };
}
