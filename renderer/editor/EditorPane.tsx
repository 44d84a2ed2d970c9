import type { ReactElement } from 'react';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Callout } from '../ui/status';
import { editorElement } from './editor';
import { Variables } from './Variables';

function DiskChange(): ReactElement | null {
  const disk = useMainState((state) => state.document?.disk);
  if (!disk) return null;
  const buttons = (
    <>
      {disk === 'changed' && <Button onPress={() => void main.settleDiskChange('disk')}>Reload</Button>}
      <Button onPress={() => void main.settleDiskChange('mine')}>Keep Mine</Button>
    </>
  );
  return (
    <Callout tone="caution" buttons={buttons}>
      {disk === 'changed' ? 'The file changed on disk.' : 'The file was deleted on disk.'}
    </Callout>
  );
}

function adoptEditor(frame: HTMLElement | null): void {
  frame?.append(editorElement);
}

export function EditorPane(): ReactElement {
  return (
    <section className="pane" aria-label="Editor">
      <DiskChange />
      <div className="editor-frame" ref={adoptEditor} />
      <Variables />
    </section>
  );
}
