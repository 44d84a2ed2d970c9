import { parentPort } from 'node:worker_threads';
import type { Publication } from '../../../../shared/view/run';
import { serveJobs } from '../per-job';
import { link } from '../thread';
import { analyse } from './analyse';
import { AnalysedJob } from './analysed-job';
import { commandEdits } from './command-edits';
import { findRow } from './find-row';
import { importEdits } from './import-edits';
import { type ImportRequest, workOutImport } from './import-preview';
import * as language from './language';
import { movedText } from './moved-text';
import { plainJobText } from './plain-text';
import { decodePayloads, payloadMisfit, previewMessage, writtenMessages } from './preview';
import { rowPage } from './row-page';
import { rowAt, rowRange } from './row-places';
import { scanOn } from './scan';
import { stagePage } from './stage-page';

const functions = {
  analyse,
  ...language,
  commandEdits,
  previewImport: (_open: AnalysedJob, request: ImportRequest) => workOutImport(request).preview,
  importEdits: (_open: AnalysedJob, request: ImportRequest, name: string | undefined) =>
    importEdits(request, name),
  plainJobText,
  movedText,
  previewMessage,
  payloadMisfit,
  decodePayloads,
  writtenMessages,
  rowAt,
  rowRange,
  rowPage,
  stagePage,
  findRow,
  scanOn,
  proposeSentRows: ({ sentRows, lastGood }: AnalysedJob, publication: Publication) =>
    lastGood && sentRows.propose(lastGood, publication),
  confirmSentRows: ({ sentRows }: AnalysedJob) => sentRows.confirm(),
};

export type AnalyserFunctions = typeof functions;

if (parentPort)
  link(
    parentPort,
    serveJobs(() => new AnalysedJob(), functions),
  );
