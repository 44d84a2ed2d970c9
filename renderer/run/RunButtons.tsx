import './run.css';
import { Ellipsis, ListChecks, Pause, Play, RotateCcw, Square, StepForward, Eraser } from 'lucide-react';
import type { ReactElement } from 'react';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { shortcutLabel } from '../navigation/shortcuts';
import { Button } from '../ui/Button';
import { MenuButton } from '../ui/MenuButton';
import { publish, publishSelection, replay, resetSandbox, step } from './publishing';
import { useRunning } from './use-running';

export function RunButtons(): ReactElement {
  const running = useRunning();
  const paused = useMainState((state) => state.run?.progress.state === 'paused');
  const stepping = useMainState((state) => state.run?.extent === 'step');
  const more = [
    { label: 'Publish Selected Rows', icon: ListChecks, run: () => void publishSelection() },
    { label: 'Reset Sandbox', icon: Eraser, run: () => void resetSandbox() },
    { label: 'Reset Sandbox and Replay', icon: RotateCcw, run: () => void replay() },
  ];
  return (
    <>
      {running && !stepping ? (
        <Button data-takes-turns icon={paused ? Play : Pause} onPress={() => void main.togglePause()}>
          {paused ? 'Resume' : 'Pause'}
        </Button>
      ) : (
        <Button
          data-takes-turns
          icon={StepForward}
          hint={`Send one row (${shortcutLabel('step')})`}
          onPress={() => void step()}
        >
          Step
        </Button>
      )}
      <Button folds icon={Square} isDisabled={!running} onPress={() => void main.stop()}>
        Stop
      </Button>
      <Button
        look="primary"
        icon={Play}
        hint={`Send every row (${shortcutLabel('publish')})`}
        isDisabled={running}
        onPress={() => void publish()}
      >
        Publish
      </Button>
      <MenuButton actions={more.map((action) => ({ ...action, isDisabled: running }))}>
        <Button look="quiet" icon={Ellipsis} aria-label="More ways to run" />
      </MenuButton>
    </>
  );
}
