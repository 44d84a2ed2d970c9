import { Download } from 'lucide-react';
import { reportFormats } from '../../shared/view/run';
import { main } from '../ipc/requests';
import type { MenuAction } from '../ui/MenuButton';

const formatNames = { xml: 'JUnit XML', csv: 'CSV', jsonl: 'JSON Lines' } as const;

export function exportActions(of: 'run' | 'suite'): MenuAction[] {
  return reportFormats.map((format) => ({
    label: `Export as ${formatNames[format]}…`,
    icon: Download,
    run: () => void main.exportReport({ of, format }),
  }));
}
