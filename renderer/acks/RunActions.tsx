import { ChevronDown, ClipboardCheck, Repeat } from 'lucide-react';
import type { ReactElement } from 'react';
import { useMainState } from '../ipc/state';
import { saveExpectations } from '../expectations/save-expectations';
import { exportActions } from '../history/export-actions';
import { resend, resendSelection } from '../run/publishing';
import { useRunning } from '../run/use-running';
import { Button } from '../ui/Button';
import { MenuButton } from '../ui/MenuButton';

export function RunActions(): ReactElement {
  const run = useMainState((state) => (state.run?.progress.state === 'ended' ? state.run : undefined));
  const { failed = 0, unknown = 0 } = run?.progress.totals ?? {};
  const isStep = run?.extent === 'step';
  const actions = [
    {
      label: 'Resend Failed Rows',
      icon: Repeat,
      isDisabled: isStep || failed === 0,
      run: () => void resend('failed'),
    },
    {
      label: 'Resend Unknown Rows',
      icon: Repeat,
      isDisabled: isStep || unknown === 0,
      run: () => void resend('unknown'),
    },
    { label: 'Resend Selected Rows', icon: Repeat, isDisabled: isStep, run: () => void resendSelection() },
    {
      label: 'Save as Expectations',
      icon: ClipboardCheck,
      startsGroup: true,
      isDisabled: run?.extent !== 'whole',
      run: () => void saveExpectations(),
    },
    ...exportActions('run').map((action, at) => ({
      ...action,
      startsGroup: at === 0,
      isDisabled: isStep,
    })),
  ];
  return (
    <MenuButton actions={actions}>
      <Button look="quiet" isDisabled={useRunning()}>
        Actions <ChevronDown aria-hidden />
      </Button>
    </MenuButton>
  );
}
