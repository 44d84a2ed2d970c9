import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../ui/Button';
import { toggleMaximised, useMaximised, type Pane } from './maximise';
import { shortcutLabel } from './shortcuts';

const paneNames: Readonly<Record<Pane, string>> = {
  editor: 'text',
  job: 'views of the job',
  results: 'results',
  message: 'message',
};

export function MaximiseButton({ pane }: { pane: Pane }): ReactElement {
  const isMaximised = useMaximised(({ shown }) => shown === pane);
  const name = isMaximised ? 'Show all panes' : `Maximise the ${paneNames[pane]}`;
  return (
    <Button
      look="quiet"
      data-maximises
      icon={isMaximised ? Minimize2 : Maximize2}
      aria-label={name}
      hint={`${name} (${shortcutLabel('maximisePane')})`}
      onPress={() => toggleMaximised(pane)}
    />
  );
}
