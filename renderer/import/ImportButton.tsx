import { FileInput } from 'lucide-react';
import type { ReactElement } from 'react';
import { main } from '../ipc/requests';
import { shortcutLabel } from '../navigation/shortcuts';
import { Button } from '../ui/Button';

export function ImportButton({ look }: { look?: 'quiet' | 'primary' }): ReactElement {
  return (
    <Button
      folds
      look={look}
      icon={FileInput}
      hint={`Import rows from CSV, JSON or xlsx (${shortcutLabel('importRows')})`}
      onPress={() => void main.chooseRows()}
    >
      Import
    </Button>
  );
}
