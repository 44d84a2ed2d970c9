import { useMemo } from 'react';
import type { JobOutline, SinkRow, SinkView, SourceView } from '../../shared/view/job';
import type { SourceRow } from '../../shared/view/source-row';
import { originOf, readsSource, sinkRowsOf } from '../../shared/view/row-numbers';
import { createPerJob } from '../ipc/per-job';
import { useMainState } from '../ipc/state';

interface Choice {
  readonly source?: string;
  readonly sink?: string;
  readonly index: number;
  /** The other end of a run of selected rows. */
  readonly anchor: number;
  /** Set when an ack chose the row, since several acks can stem from one row of the text. */
  readonly row?: number;
  /** The place of the transform whose rows are on show, from 0. Without one, the source's are. */
  readonly stage?: number;
  /** The pane that made the choice, which need not follow it. */
  readonly by: 'editor' | 'grid' | 'acks' | 'other';
}

/** The choice as it applies to the job as it is now. */
interface Selection extends Pick<Choice, 'index' | 'anchor' | 'by'> {
  readonly source?: SourceView;
  readonly sink?: SinkView;
  /** The place, among the sink's inputs, of the way that the selected row takes. */
  readonly input: number;
  readonly stage?: number;
  /** Undefined when no sink is sent the selected row. */
  readonly sinkRow?: SinkRow;
}

const initial: Choice = { index: 0, anchor: 0, by: 'editor' };

export const useChoice = createPerJob(initial);

export function selectSourceRow({ source, index }: SourceRow, by: Choice['by'], anchor = index): void {
  useChoice.setState({ source, index, anchor, by, row: undefined });
}

export function selectSinkRow(sinkRow: SinkRow, by: Choice['by']): void {
  const outline = useMainState.getState().job?.outline;
  const { source, index } = (outline && originOf(outline, sinkRow)) ?? {};
  useChoice.setState({ ...sinkRow, ...(index !== undefined && { source, index, anchor: index }), by });
}

function apply(choice: Choice, outline: JobOutline | undefined): Selection {
  const source = outline?.sources.find(({ name }) => name === choice.source) ?? outline?.sources[0];
  const last = Math.max(0, (source?.rowCount ?? 0) - 1);
  const index = Math.min(choice.index, last);
  const readers = outline?.sinks.filter((sink) => source && readsSource(sink, source.name)) ?? [];
  const sink = readers.find(({ name }) => name === choice.sink) ?? readers[0] ?? outline?.sinks[0];
  const row =
    choice.row ?? (outline && sink && source && sinkRowsOf(outline, sink, { source: source.name, index })[0]);
  const sinkRow = sink && row !== undefined ? { sink: sink.name, row } : undefined;
  const origin = outline && sinkRow && originOf(outline, sinkRow);
  const input = origin?.input ?? sink?.inputs.findIndex((each) => each.source === source?.name) ?? -1;
  const stages = sink?.inputs[input]?.stages.length ?? 0;
  const stage = choice.stage === undefined || stages === 0 ? undefined : Math.min(choice.stage, stages - 1);
  return { source, sink, input, stage, index, anchor: Math.min(choice.anchor, last), sinkRow, by: choice.by };
}

export function currentSelection(): Selection {
  return apply(useChoice.getState(), useMainState.getState().job?.outline);
}

/** One selection serves the text, the grid, the message and the acks. It also changes whenever the job does. */
export function useSelection(): Selection {
  const choice = useChoice();
  const outline = useMainState((state) => state.job?.outline);
  return useMemo(() => apply(choice, outline), [choice, outline]);
}
