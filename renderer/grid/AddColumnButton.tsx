import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../ui/Button';
import { addColumn } from './actions';
import { useParses } from './editing';

export function AddColumnButton(): ReactElement {
  const parses = useParses();
  return (
    <Button
      look="quiet"
      icon={Plus}
      aria-label="Add Column"
      isDisabled={!parses}
      onPress={() => addColumn('last')}
    >
      Column
    </Button>
  );
}
