import type { ReactElement } from 'react';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { commitTyping } from '../job/edit-job';
import { reloadFromDisk } from '../job/reload';
import { MaximiseButton } from '../navigation/MaximiseButton';
import { Button } from '../ui/Button';
import { Callout } from '../ui/status';
import { useTyping } from '../ui/typing';
import { editorElement } from './editor';
import { Variables } from './Variables';

function DiskChange(): ReactElement | null {
  const { disk, unsaved } = useMainState((state) => state.document) ?? {};
  const hasTyping = useTyping(({ commits }) => commits.length > 0);
  // With nothing to lose, the file is reloaded unasked.
  if (!disk || !(unsaved || hasTyping)) return null;
  const buttons = (
    <>
      {disk === 'changed' && (
        <Button onPress={() => void commitTyping().then(() => reloadFromDisk())}>Reload</Button>
      )}
      <Button onPress={() => void main.keepMine()}>Keep Mine</Button>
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
      <div className="editor-frame">
        <div ref={adoptEditor} />
        <MaximiseButton pane="editor" />
      </div>
      <Variables />
    </section>
  );
}
