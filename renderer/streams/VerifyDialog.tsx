import { useEffect, useState, type ReactElement } from 'react';
import { failureOf, type Failure } from '../../shared/run/failure';
import {
  describeVerification,
  headlineOf,
  verificationFailure,
  type Discrepancy,
  type Verification,
} from '../../shared/streams/verification';
import { figure } from '../../shared/text/figures';
import { main } from '../ipc/requests';
import { selectSinkRow } from '../job/selection';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Callout, Status } from '../ui/status';
import { showDialog } from './sandbox-actions';

const tones = { mismatched: 'bad', unseen: 'bad', gone: 'caution', rewritten: 'info' } as const;

function DiscrepancyLine({
  discrepancy: { result, sink, row, stream, seq, message },
}: {
  discrepancy: Discrepancy;
}): ReactElement {
  const showRow = (): void => {
    showDialog();
    selectSinkRow({ sink, row }, 'other');
  };
  return (
    <li>
      <Status tone={tones[result]}>{result}</Status>
      <Button look="link" onPress={showRow}>
        row {figure(row)}
      </Button>
      <span className="selectable">
        {stream} #{seq}. <span className="soft">{message}</span>
      </span>
    </li>
  );
}

function Result({ verification }: { verification: Verification }): ReactElement {
  const { passed, failure, discrepancies, gone, rewritten, mismatched, unseen, matched } = verification;
  const next = failure ? `${failure.message} ${failure.next ?? ''}` : verificationFailure(verification)?.next;
  return (
    <>
      <Callout
        tone={passed ? (gone > 0 || matched + rewritten === 0 ? 'caution' : 'good') : 'bad'}
        next={next}
      >
        <strong>{headlineOf(verification)}:</strong> {describeVerification(verification)}.
      </Callout>
      {discrepancies.length > 0 && (
        <ul className="verify-discrepancies" aria-label="Findings">
          {discrepancies.map((discrepancy, place) => (
            <DiscrepancyLine key={place} discrepancy={discrepancy} />
          ))}
        </ul>
      )}
      {discrepancies.length < gone + rewritten + mismatched + unseen && (
        <p className="soft">Only the first of each kind are listed.</p>
      )}
    </>
  );
}

/** Verifies the shown run for as long as it is open. */
export function VerifyDialog(): ReactElement {
  const [found, setFound] = useState<Verification | Failure>();
  useEffect(() => {
    let isWanted = true;
    void main
      .verifyRun()
      .catch(failureOf)
      .then((answer) => isWanted && setFound(answer));
    return () => {
      isWanted = false;
      void main.stopVerifying();
    };
  }, []);
  const close = (): void => showDialog();
  return (
    <Dialog
      title="Verify"
      width={560}
      onClose={close}
      buttons={<Button onPress={close}>{found ? 'Close' : 'Stop'}</Button>}
    >
      <p className="soft">
        Reads back every acked sequence, and compares its subject, id, headers and bytes with what was sent. A
        duplicate is compared by its id.
      </p>
      {!found && <Callout tone="quiet">Reading back…</Callout>}
      {found &&
        ('code' in found ? (
          <Callout tone="bad" next={found.next} code={found.code}>
            {found.message}
          </Callout>
        ) : (
          <Result verification={found} />
        ))}
    </Dialog>
  );
}
