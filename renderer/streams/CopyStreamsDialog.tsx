import { useState, type ReactElement } from 'react';
import { failureOf, type Failure } from '../../shared/run/failure';
import { jobTarget, sandboxTarget } from '../../shared/view/target';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Select } from '../ui/Select';
import { Callout } from '../ui/status';
import { copyStreamsFrom, showDialog, useOnSandbox } from './sandbox-actions';

export function CopyStreamsDialog(): ReactElement {
  const target = useMainState((state) => state.target);
  const onSandbox = useOnSandbox();
  const [source, setSource] = useState(onSandbox || !target ? jobTarget : target.chosen);
  const [attempt, setAttempt] = useState<{ isPending?: boolean; failure?: Failure }>({});
  const { isPending, failure } = attempt;
  const copy = (): void => {
    setAttempt({ isPending: true });
    copyStreamsFrom(source).then(
      () => showDialog(),
      (error: unknown) => setAttempt({ failure: failureOf(error) }),
    );
  };
  const buttons = (
    <>
      <Button isDisabled={isPending} onPress={() => showDialog()}>
        Cancel
      </Button>
      <Button look="primary" isPending={isPending} onPress={copy}>
        Copy Streams
      </Button>
    </>
  );
  return (
    <Dialog title="Copy streams to the sandbox" onClose={() => showDialog()} buttons={buttons}>
      <p className="soft">
        The server’s stream definitions replace those in the job’s bench.sandbox, so that its bindings can be
        rehearsed safely. The server is only read, and no message is copied.
      </p>
      <Select
        label="Server"
        choices={target?.options.filter(({ id }) => id !== sandboxTarget) ?? []}
        value={source}
        onChange={setSource}
      />
      {failure && (
        <Callout tone="bad" next={failure.next} code={failure.code}>
          {failure.message}
        </Callout>
      )}
    </Dialog>
  );
}
