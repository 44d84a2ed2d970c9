import { parentPort } from 'node:worker_threads';
import { link } from '../thread';
import { analyse } from './analyse';
import { commandEdits } from './command-edits';
import * as language from './language';
import { previewMessage } from './preview';
import { rowAt, rowRange } from './row-places';

const functions = { analyse, ...language, commandEdits, previewMessage, rowAt, rowRange };

export type JobThread = typeof functions;

if (parentPort) link(parentPort, functions);
