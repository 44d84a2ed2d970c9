import { PanelLeft, Presentation as PresentationIcon, Save } from 'lucide-react';
import type { ReactElement } from 'react';
import { CheckBindingsButton } from '../bindings/CheckBindingsButton';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { commitTyping } from '../job/edit-job';
import { toggleMaximised } from '../navigation/maximise';
import { RunButtons } from '../run/RunButtons';
import { TargetPicker } from '../target/TargetPicker';
import { Button } from '../ui/Button';
import { Count } from '../ui/status';
import { toggleSidebar } from '../navigation/panes';
import { shortcutLabel } from '../navigation/shortcuts';

export function Toolbar(): ReactElement {
  const document = useMainState((state) => state.document);
  return (
    <header className="bar toolbar">
      <Button look="quiet" icon={PanelLeft} hint="Show or hide the sidebar" onPress={toggleSidebar} />
      {document && (
        <>
          <title>{`${document.unsaved ? '• ' : ''}${document.name} – Sinkbench`}</title>
          <h1 className="clipped" title={document.path}>
            {document.name}
          </h1>
          {document.example && <Count tone="quiet">Example</Count>}
          {document.unsaved && (
            <Button
              look="quiet"
              folds
              icon={Save}
              hint={`There are unsaved changes (${shortcutLabel('save')})`}
              onPress={() => void commitTyping().then(() => main.save())}
            >
              Save
            </Button>
          )}
        </>
      )}
      <span className="spacer" />
      <TargetPicker />
      <Button
        look="quiet"
        icon={PresentationIcon}
        aria-label="Present"
        hint={`Present the mapping in large type (${shortcutLabel('present')})`}
        onPress={() => toggleMaximised('presentation')}
      />
      <span className="toolbar-rule" />
      <CheckBindingsButton />
      <RunButtons />
    </header>
  );
}
