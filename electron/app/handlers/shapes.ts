import { z } from 'zod';

export const ordinal = z.int().min(1);
export const index = z.int().min(0);

export const textVersion = z.object({ document: index, version: index });
export const editorPosition = z.object({ lineNumber: ordinal, column: ordinal });
export const editorRange = z.object({
  startLineNumber: ordinal,
  startColumn: ordinal,
  endLineNumber: ordinal,
  endColumn: ordinal,
});

export const sinkRow = z.object({ sink: z.string(), row: ordinal });
export const sourceRow = z.object({ source: z.string(), index });
