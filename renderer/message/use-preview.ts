import { useCallback } from 'react';
import type { MessagePreview, SinkRow } from '../../shared/view/job';
import { main } from '../bridge/requests';
import { useRequest } from '../bridge/use-request';

export function usePreview(sinkRow: SinkRow | undefined): MessagePreview | undefined {
  return useRequest(useCallback(() => sinkRow && main.previewMessage(sinkRow), [sinkRow]));
}
