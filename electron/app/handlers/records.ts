import { dialog } from 'electron';
import { dirname } from 'node:path';
import { z } from 'zod';
import { isBridgePath, type RecordsChoice } from '../../../shared/kinesis/record';
import { notify } from '../broadcast';
import { amendDocument, currentDocument, documentEvents } from '../document/current';
import { nothing, type Handlers } from '../serve';
import { theWindow } from '../window';

function changeRecords(change: RecordsChoice): void {
  amendDocument({ records: { ...currentDocument().records, ...change } });
  documentEvents.emit('changed');
}

async function chooseRecords(): Promise<void> {
  const { path, example } = currentDocument();
  if (!isBridgePath(path))
    return notify({
      tone: 'info',
      message: 'Kinesis records are for a bridge config.',
      next: 'Open its YAML file first.',
    });
  const { filePaths } = await dialog.showOpenDialog(theWindow(), {
    title: 'Choose the output of aws kinesis get-records',
    defaultPath: path && !example ? dirname(path) : undefined,
    filters: [
      { name: 'Saved records', extensions: ['json'] },
      { name: 'All files', extensions: ['*'] },
    ],
    properties: ['openFile'],
  });
  if (filePaths[0] !== undefined) changeRecords({ file: filePaths[0] });
}

export const recordsHandlers = {
  chooseRecords: [nothing, chooseRecords],
  placeRecords: [z.object({ stream: z.string().optional(), shard: z.string().optional() }), changeRecords],
} satisfies Partial<Handlers>;
