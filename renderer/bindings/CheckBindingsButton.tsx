import { Route } from 'lucide-react';
import type { ReactElement } from 'react';
import { shortcutLabel } from '../navigation/shortcuts';
import { Button } from '../ui/Button';
import { checkBindings, useBindingsView } from './check';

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
  const explain = (): void => {
    useBindingsView.setState({ view: 'table' });
    void checkBindings();
  };
  return <Button onPress={explain}>Show Why</Button>;
}
