import type { ReactElement } from 'react';
import { CopyStreamsDialog } from './CopyStreamsDialog';
import { useStreamsDialog } from './sandbox-actions';
import { StreamDialog } from './StreamDialog';
import { VerifyDialog } from './VerifyDialog';

export function StreamsDialogs(): ReactElement | null {
  const open = useStreamsDialog((state) => state.open);
  if (!open) return null;
  if (open.kind === 'stream') return <StreamDialog edited={open.name} />;
  return open.kind === 'copy' ? <CopyStreamsDialog /> : <VerifyDialog />;
}
