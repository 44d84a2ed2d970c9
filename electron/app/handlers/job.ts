import type { JobCommand } from '../../../shared/edit/command';
import { failureOf } from '../../../shared/run/failure';
import type { EditRounds } from '../../../shared/view/document';
import { analysed, jobThread } from '../open-jobs/analysis';
import { ask } from '../ipc/questions';
import type { Handlers } from './serve';
import { jobCommand } from './job-command';
import { editorPosition, sinkRow, sourceRow } from './shapes';

async function commandEdits(commands: readonly JobCommand[]): Promise<EditRounds | undefined> {
  await analysed();
  try {
    return await jobThread().commandEdits(commands);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== 'value-from-substitution') throw error;
    const answer = await ask({
      title: 'Write over the substitution?',
      detail: message,
      answers: ['Overwrite'],
    });
    return answer && commandEdits(commands.map((command) => ({ ...command, overwrite: true })));
  }
}

export const jobHandlers = {
  commandEdits: [jobCommand.array(), commandEdits],
  previewMessage: [sinkRow, (row) => jobThread().previewMessage(row)],
  rowAt: [editorPosition, (position) => jobThread().rowAt(position)],
  rowRange: [sourceRow, (row) => jobThread().rowRange(row)],
} satisfies Partial<Handlers>;
