import { ChevronDown, ChevronUp, History } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { readableText } from '../../shared/message/payload-text';
import { counted, figure } from '../../shared/text/figures';
import { shortened } from '../../shared/text/shortened';
import type { WrittenParts } from '../../shared/view/composer';
import { useSelection } from '../job/selection';
import { AckStatus } from '../run/AckStatus';
import { Button } from '../ui/Button';
import { Status } from '../ui/status';
import { useSends, type Send } from './sending';

interface Props {
  /** Absent when the selected row cannot be edited. */
  readonly onRestore?: (parts: Partial<WrittenParts>) => Promise<void>;
}

function SendLine({ sent: { ack, failure, parts }, onRestore }: Props & { sent: Send }): ReactElement {
  const payload =
    parts.data && shortened(readableText(parts.data) ?? counted(parts.data.length, 'byte'), 200);
  const { sinkRow } = useSelection();
  const summary = [ack && ack.row !== sinkRow?.row && `row ${figure(ack.row)}`, payload ?? ack?.subject]
    .filter(Boolean)
    .join('  ');
  return (
    <li>
      {ack ? <AckStatus ack={ack} /> : <Status tone="bad">not sent</Status>}
      <span
        className="mono soft clipped spacer"
        title={[ack?.subject, ack?.id, payload, failure?.message].filter(Boolean).join('\n')}
      >
        {summary || failure?.message}
      </span>
      {onRestore && Object.keys(parts).length > 0 && (
        <Button
          look="quiet"
          icon={History}
          hint="Restore this message to the row"
          onPress={() => void onRestore(parts)}
        />
      )}
    </li>
  );
}

/** The last send with its ack, and on request the earlier ones below it. */
export function Sends({ onRestore }: Props): ReactNode {
  const sends = useSends((state) => state.sends);
  const [isOpen, setIsOpen] = useState(false);
  if (sends.length === 0) return undefined;
  return (
    <div className="sends">
      <ol aria-label="Sends" aria-live="polite">
        {sends.slice(0, isOpen ? undefined : 1).map((sent) => (
          <SendLine key={sent.key} sent={sent} onRestore={onRestore} />
        ))}
      </ol>
      {sends.length > 1 && (
        <Button
          look="quiet"
          icon={isOpen ? ChevronUp : ChevronDown}
          aria-expanded={isOpen}
          onPress={() => setIsOpen(!isOpen)}
        >
          {sends.length - 1} earlier
        </Button>
      )}
    </div>
  );
}
