import { jobThread } from '../analysis';
import type { Handlers } from '../serve';
import { editorPosition, sinkRow, sourceRow } from './shapes';

export const jobHandlers = {
  previewMessage: [sinkRow, (row) => jobThread().previewMessage(row)],
  rowAt: [editorPosition, (position) => jobThread().rowAt(position)],
  rowRange: [sourceRow, (row) => jobThread().rowRange(row)],
} satisfies Partial<Handlers>;
