import { lazy, Suspense, type ReactNode } from 'react';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { openManual, useManual } from '../ui/manual-link';

const ManualPage = lazy(() => import('./ManualPage'));

const close = (): void => useManual.setState({ place: undefined });

export function ManualDialog(): ReactNode {
  const place = useManual((state) => state.place);
  if (!place) return undefined;
  const buttons = (
    <>
      <Button onPress={() => openManual('README.md', 'manual')}>Contents</Button>
      <Button look="primary" onPress={close}>
        Close
      </Button>
    </>
  );
  return (
    <Dialog title="Manual" width={860} onClose={close} buttons={buttons}>
      <Suspense>
        <ManualPage {...place} />
      </Suspense>
    </Dialog>
  );
}
