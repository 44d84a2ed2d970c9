import { Route } from 'lucide-react';
import type { ReactElement } from 'react';
import { shortcutLabel } from '../navigation/shortcuts';
import { Button } from '../ui/Button';
import { checkBindings } from './check';

export function CheckBindingsButton(): ReactElement {
  return (
    <Button
      folds
      icon={Route}
      hint={`Show which stream takes each subject, without publishing (${shortcutLabel('checkBindings')})`}
      onPress={() => void checkBindings()}
    >
      Check Bindings
    </Button>
  );
}

/** For the side of a `no-stream` failure. */
export function ShowWhyButton(): ReactElement {
  return <Button onPress={() => void checkBindings()}>Show Why</Button>;
}
