import { useCallback, type ReactElement } from 'react';
import type { Ack } from '../../shared/run/ack';
import type { DuplicateOrigin } from '../../shared/view/run';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { selectSinkRow, useSelection } from '../job/selection';
import { Button } from '../ui/Button';
import { figure } from '../../shared/text/figures';
import { Callout } from '../ui/status';
import { outcomeLooks } from './OutcomeStatus';

function Duplicate({ ack, origin }: { ack: Ack; origin: DuplicateOrigin | undefined }): ReactElement {
  const place = `${ack.stream} #${ack.seq}`;
  if (!origin) {
    return (
      <Callout
        tone="caution"
        next="A stream remembers an id for its whole duplicate window, even after a purge."
      >
        Duplicate: an earlier run stored this id as {place}.
      </Callout>
    );
  }
  const { sink, row, samePayload, earlierRun } = origin;
  const link = (
    <Button look="link" onPress={() => selectSinkRow({ sink, row }, 'other')}>
      row {figure(row)}
    </Button>
  );
  return (
    <Callout tone="caution">
      Duplicate: {link} {earlierRun && 'of an earlier run '}stored this id as {place}.{' '}
      {!samePayload && <strong>The payloads differ, so this row’s data was dropped.</strong>}
    </Callout>
  );
}

/** Says what became of the selected row, and why. */
export function AckExplanation(): ReactElement | null {
  const { sinkRow } = useSelection();
  const progress = useMainState((state) => state.run?.progress);
  const settled = progress?.state === 'publishing' ? undefined : progress;
  const answer = useRequest(
    useCallback(async () => {
      if (!sinkRow || !settled) return undefined;
      const [ack] = await main.lastAcks({ sink: sinkRow.sink, rows: [sinkRow.row] });
      return (
        ack && { ack, origin: ack.outcome === 'duplicate' ? await main.duplicateOrigin(sinkRow) : undefined }
      );
    }, [sinkRow, settled]),
  );
  if (!answer) return null;
  const { ack, origin } = answer;
  if (ack.outcome === 'duplicate') return <Duplicate ack={ack} origin={origin} />;
  if (!ack.error) return null;
  const { deadLetter } = ack;
  return (
    <Callout tone={outcomeLooks[ack.outcome].tone} next={ack.error.next} code={ack.error.code}>
      {ack.error.message}
      {deadLetter &&
        ` Its dead letter went to ${deadLetter.subject}, as ${deadLetter.stream} #${deadLetter.seq}.`}
    </Callout>
  );
}
