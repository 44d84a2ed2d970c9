import { useCallback } from 'react';
import type { StagePage } from '../../../shared/view/stage';
import { main } from '../../ipc/requests';
import { useMainState } from '../../ipc/state';
import { useRequest } from '../../ipc/use-request';
import { useSelection } from '../../job/selection';

/** Some lines of the selected stage. They are fetched again when the job changes, and when a run starts or ends. */
export function useStagePage(first: number, count: number): StagePage | undefined {
  const { sink, input, stage, index } = useSelection();
  const runPhase = useMainState(({ run }) => run && `${run.key} ${run.progress.state}`);
  return useRequest(
    useCallback(() => {
      void runPhase;
      return sink && stage !== undefined
        ? main.stagePage({ sink: sink.name, input, stage, first, count, selected: index })
        : undefined;
    }, [sink, input, stage, first, count, index, runPhase]),
  );
}
