import { useCallback } from 'react';
import type { MessagePreview, SinkRow } from '../../shared/view/job';
import { main } from '../ipc/requests';
import { useRequest } from '../ipc/use-request';

export function usePreview(sinkRow: SinkRow | undefined): MessagePreview | undefined {
  return useRequest(useCallback(() => sinkRow && main.previewMessage(sinkRow), [sinkRow]));
}
