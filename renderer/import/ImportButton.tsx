import { FileInput } from 'lucide-react';
import type { ReactElement } from 'react';
import { main } from '../bridge/requests';
import { shortcutLabel } from '../shell/shortcuts';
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
