import { ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { notify } from '../ui/notices';
import { showDialog } from './sandbox-actions';

export function verifyRun(): void {
  if (useMainState.getState().run?.progress.state === 'ended') showDialog({ kind: 'verify' });
  else notify({ tone: 'info', message: 'Verify reads back a run that has ended.' });
}

export function VerifyButton(): ReactElement {
  const canVerify = useMainState(
    ({ run }) => run?.progress.state === 'ended' && run.progress.ending !== 'unreachable',
  );
  return (
    <Button
      look="quiet"
      folds
      icon={ShieldCheck}
      hint="Read back what was acked, and compare it"
      isDisabled={!canVerify}
      onPress={verifyRun}
    >
      Verify
    </Button>
  );
}
