import { parentPort } from 'node:worker_threads';
import { link } from '../thread';
import { analyse } from './analyse';
import { commandEdits } from './command-edits';
import { importEdits } from './import-edits';
import { previewImport } from './import-preview';
import * as language from './language';
import { plainJobText } from './plain-text';
import { hideSecrets } from './hide-secrets';
import { previewMessage } from './preview';
import { rowPage } from './row-page';
import { rowAt, rowRange } from './row-places';
import { noteSentRows } from './sent-rows';

const functions = {
  analyse,
  ...language,
  commandEdits,
  previewImport,
  importEdits,
  plainJobText,
  previewMessage,
  hideSecrets,
  rowAt,
  rowRange,
  rowPage,
  noteSentRows,
};

export type JobThread = typeof functions;

if (parentPort) link(parentPort, functions);
