import { z } from 'zod';
import type { VersionedEdits } from '../../../shared/view/document';
import { textOnDisk } from '../open-jobs/document/job-document';
import type { OpenJob } from '../open-jobs/open-job';
import { exportPlain } from '../open-jobs/plain-export';
import { save, saveAs } from '../open-jobs/saving';
import { nothing, type Handlers } from './serve';
import { editorRange, textVersion } from './shapes';

function changeText(job: OpenJob, change: VersionedEdits): void {
  const { isUnsaved } = job.document;
  job.document.change(change);
  job.changed();
  if (!change.isReload) return;
  // The file may have changed again since the editor read it.
  job.stamps.delete(job.document.path ?? '');
  const next = isUnsaved ? 'Undo brings your text back.' : undefined;
  job.notify({
    tone: 'info',
    message: job.reloadMessage ?? `${job.name} changed on disk and was reloaded.`,
    next,
  });
  job.reloadMessage = undefined;
}

function keepMine(job: OpenJob): void {
  job.document.accept(textOnDisk(job.document.path) ?? '');
  job.showDocument();
}

export const documentHandlers = {
  save: [nothing, async (job) => void (await save(job))],
  saveAs: [nothing, async (job) => void (await saveAs(job))],
  exportPlain: [nothing, exportPlain],
  keepMine: [nothing, keepMine],
  diskText: [nothing, ({ document }) => document.offerDiskText(), 'verbatim'],
  documentText: [
    nothing,
    ({ id, document: { version, text } }) => ({ document: id, version, text }),
    'verbatim',
  ],
  changeText: [
    textVersion.extend({
      edits: z.array(z.object({ range: editorRange, text: z.string() })),
      from: z.string(),
      to: z.string(),
      isReload: z.boolean().optional(),
    }),
    changeText,
  ],
} satisfies Partial<Handlers>;
