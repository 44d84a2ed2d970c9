import { z } from 'zod';
import type { JobCommand } from '../../../shared/edit/command';
import { mask } from '../../../shared/job/secrets/secrets';
import { failureOf, FailureError } from '../../../shared/run/failure';
import { toBase64 } from '../../../shared/schema/base64';
import { utf8 } from '../../../shared/schema/java-text';
import type { EditRounds } from '../../../shared/view/document';
import { analysed, earlyProblems } from '../open-jobs/analysis';
import { ask } from '../ipc/questions';
import type { OpenJob } from '../open-jobs/open-job';
import { nothing, type Handlers } from './serve';
import { jobCommand } from './job-command';
import { editorPosition, sinkRow, sourceRow } from './shapes';

/** A cell that hides a secret is copied as stars, and those must not be pasted back as if they were the value. */
function refuseMaskedValues({ analysis }: OpenJob, commands: readonly JobCommand[]): void {
  if (!analysis.result?.secrets.length) return;
  const written = JSON.stringify(commands.filter(({ type }) => type !== 'set-bench'));
  if (![mask, toBase64(utf8(mask))].some((stars) => written.includes(stars))) return;
  throw new FailureError({
    code: 'masked-value',
    message: 'The stars stand for a secret of this job, so nothing was written.',
    next: 'Type the real value, or use Duplicate Rows, which keeps a variable as it is written.',
  });
}

async function commandEdits(job: OpenJob, commands: readonly JobCommand[]): Promise<EditRounds | undefined> {
  await analysed(job);
  refuseMaskedValues(job, commands);
  try {
    return await job.analyser.commandEdits(commands);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== 'value-from-substitution') throw error;
    const answer = await ask({
      title: 'Write over the substitution?',
      detail: message,
      answers: ['Overwrite'],
    });
    return (
      answer &&
      commandEdits(
        job,
        commands.map((command) => ({ ...command, overwrite: true })),
      )
    );
  }
}

export const jobHandlers = {
  commandEdits: [jobCommand.array(), commandEdits, 'verbatim'],
  previewMessage: [
    sinkRow.extend({ upToDate: z.boolean().optional() }),
    async (job, { upToDate, ...row }) => {
      if (upToDate) await analysed(job);
      return job.analyser.previewMessage(row);
    },
  ],
  earlyProblems: [nothing, earlyProblems],
  payloadMisfit: [z.string(), ({ analyser }, json) => analyser.payloadMisfit(json)],
  rowAt: [editorPosition, ({ analyser }, position) => analyser.rowAt(position)],
  rowRange: [sourceRow, ({ analyser }, row) => analyser.rowRange(row)],
} satisfies Partial<Handlers>;
