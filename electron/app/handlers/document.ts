import { z } from 'zod';
import { changeText, currentDocument } from '../open-jobs/current';
import { settleDiskChange } from '../open-jobs/disk';
import { chooseFolder, chooseJob, openJob } from '../open-jobs/opening';
import { exportPlain } from '../open-jobs/plain-export';
import { save, saveAs } from '../open-jobs/saving';
import { isListed } from '../open-jobs/library';
import { nothing, type Handlers } from './serve';
import { editorRange, textVersion } from './shapes';

export const documentHandlers = {
  newJob: [nothing, () => openJob(undefined)],
  chooseJob: [nothing, chooseJob],
  chooseFolder: [nothing, chooseFolder],
  openListed: [z.string().refine(isListed), openJob],
  save: [nothing, async () => void (await save())],
  exportPlain: [nothing, exportPlain],
  saveAs: [nothing, async () => void (await saveAs())],
  settleDiskChange: [z.enum(['mine', 'disk']), settleDiskChange],
  documentText: [
    nothing,
    () => {
      const { id, version, text } = currentDocument();
      return { document: id, version, text };
    },
  ],
  changeText: [
    textVersion.extend({ edits: z.array(z.object({ range: editorRange, text: z.string() })) }),
    changeText,
  ],
} satisfies Partial<Handlers>;
