import './problems.css';
import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useMainState } from '../bridge/state';
import { goToText } from '../editor/editor';
import { Empty, Status } from '../ui/status';

export function ProblemsPanel(): ReactElement {
  const problems = useMainState((state) => state.job?.problems) ?? [];
  if (problems.length === 0) return <Empty icon={CircleCheck} title="No problems" />;
  return (
    <ul className="scrolls problems" aria-label="Problems">
      {problems.map(({ severity, message, range }, index) => (
        <li key={index}>
          <button className="problem" onClick={() => goToText(range)}>
            <Status tone={severity === 'error' ? 'bad' : 'caution'}>{severity}</Status>
            <span>{message}</span>
            <span className="soft">
              {range.startLineNumber}:{range.startColumn}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
