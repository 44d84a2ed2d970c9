import './problems.css';
import { CircleCheck, Lightbulb, Variable } from 'lucide-react';
import type { ReactElement } from 'react';
import type { JobView, Problem } from '../../shared/view/job';
import { useMainState } from '../ipc/state';
import { goToText } from '../editor/editor';
import { applyEditorEdits } from '../job/model';
import { editVariables } from '../editor/Variables';
import { Button } from '../ui/Button';
import { Empty, Status } from '../ui/status';

function Fixes({ problem, job }: { readonly problem: Problem; readonly job: JobView }): ReactElement | null {
  const needsVariable = ['unresolved-substitution', 'unfilled-variable'].includes(problem.code);
  if (problem.fixes.length === 0 && !needsVariable) return null;
  return (
    <div className="problem-fixes">
      {problem.fixes.map(({ title, edits }) => (
        <Button
          key={title}
          look="link"
          icon={Lightbulb}
          onPress={() => {
            // The cursor goes first, so that it ends up on the change and the focus outlives this button.
            goToText(problem.range);
            applyEditorEdits(job, edits);
          }}
        >
          {title}
        </Button>
      ))}
      {needsVariable && (
        <Button look="link" icon={Variable} onPress={() => void editVariables()}>
          Give it a value
        </Button>
      )}
    </div>
  );
}

export function ProblemsPanel(): ReactElement {
  const job = useMainState((state) => state.job);
  if (!job?.problems.length) return <Empty icon={CircleCheck} title="No problems" />;
  const errorsFirst = job.problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <ul className="scrolls problems" aria-label="Problems">
      {errorsFirst.map((problem, index) => (
        <li key={index}>
          <button className="problem" onClick={() => goToText(problem.range)}>
            <Status tone={problem.severity === 'error' ? 'bad' : 'caution'}>{problem.severity}</Status>
            <span>{problem.message}</span>
            <span className="soft">
              {problem.range.startLineNumber}:{problem.range.startColumn}
            </span>
          </button>
          <Fixes problem={problem} job={job} />
        </li>
      ))}
    </ul>
  );
}
