import type { Job } from '../../../../shared/job/job';
import type { RunIdentity } from '../../../../shared/pipeline/transform';
import type { EditorText } from '../../../../shared/view/editor-text';
import type { JobOutline } from '../../../../shared/view/job';
import type { RowContext } from '../../../engine/sources/row-reader';
import type { JobInput, LoadedInput } from '../job-input';

export interface Analysis {
  readonly input: JobInput;
  readonly loaded: LoadedInput;
  readonly lines: EditorText;
}

export interface GoodAnalysis extends Analysis {
  readonly job: Job;
  readonly outline: JobOutline;
  readonly context: RowContext;
}

/** `{{run}}` has no value until a run starts, so a preview shows a word in its place. */
export const previewRun = ({ clock }: RowContext): RunIdentity => ({ runId: 'RUN', clock });
