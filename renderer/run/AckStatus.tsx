import type { ReactElement } from 'react';
import type { Ack } from '../../shared/run/ack';
import { OutcomeStatus } from './OutcomeStatus';

/** An ack in one line, such as "stored ORDERS #7". */
export function AckStatus({ ack: { outcome, stream, seq, error } }: { ack: Ack }): ReactElement {
  return (
    <OutcomeStatus outcome={outcome}>
      {outcome} {seq === undefined ? error?.code : `${stream} #${seq}`}
    </OutcomeStatus>
  );
}
