import type { Job } from '../../shared/job/job';
import { printType } from '../../shared/schema/type-text';
import { printStatus } from './terminal';

interface InferredSchema {
  readonly file: string;
  readonly fields: readonly { readonly name: string; readonly type: string }[];
}

export function inferredSchemas({ sources }: Job): InferredSchema[] {
  return sources
    .filter(({ fixture }) => fixture?.isInferred)
    .map(({ name: file, fields }) => ({
      file,
      fields: fields.map(({ name, type }) => ({ name, type: printType(type) })),
    }));
}

export function printInferredSchemas(job: Job): void {
  for (const { file, fields } of inferredSchemas(job))
    printStatus(
      `Schema inferred from ${file}: ${fields.map(({ name, type }) => `${name} ${type}`).join(', ')}`,
    );
}
