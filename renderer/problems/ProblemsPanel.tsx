import { counted, figure } from '../../shared/text/figures';
import { type ScannedSource, scannedFiles, badRowCount } from '../../shared/view/grid';
import { main } from '../ipc/requests';
import { selectSourceRow } from '../job/selection';
import { showJobPane } from '../navigation/panes';
import { CodeLink } from '../ui/manual-link';
import './problems.css';
import { CircleCheck, Lightbulb, Variable } from 'lucide-react';
import type { ReactElement } from 'react';
import type { JobView, Problem } from '../../shared/view/job';
import type { SourceRow } from '../../shared/view/source-row';
import { useMainState } from '../ipc/state';
import { goToText } from '../editor/editor';
import { applyEditorEdits } from '../job/model';
import { editVariables } from '../editor/Variables';
import { Button } from '../ui/Button';
import { Empty, Status, Callout } from '../ui/status';

function Fixes({ problem, job }: { readonly problem: Problem; readonly job: JobView }): ReactElement {
  const needsVariable = ['unresolved-substitution', 'unfilled-variable'].includes(problem.code);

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
          Give it a value{' '}
        </Button>
      )}
      <CodeLink code={problem.code} />
    </div>
  );
}

function showRow(row: SourceRow): void {
  selectSourceRow(row, 'other');
  showJobPane('rows');
}

async function showProblem({ range }: Problem): Promise<void> {
  goToText(range);
  const row = await main.rowAt({ lineNumber: range.startLineNumber, column: range.startColumn });
  if (row) selectSourceRow(row, 'editor');
}

function BadRows({ scanned: { source, problems, badCount } }: { scanned: ScannedSource }): ReactElement {
  return (
    <>
      {problems.map(({ index, message, next }) => (
        <li key={index}>
          <button className="problem" onClick={() => showRow({ source, index })}>
            <Status tone="bad">bad row</Status>
            <span>
              {message} <span className="soft">{next}</span>
            </span>
            <span className="soft">{source}</span>
          </button>
        </li>
      ))}
      {badCount > problems.length && (
        <li>
          <Callout tone="quiet">
            {source} has {counted(badCount - problems.length, 'more bad row')}. Tick “Only bad rows” under the
            grid to see them.
          </Callout>
        </li>
      )}
    </>
  );
}

const tones = { error: 'bad', warning: 'caution', note: 'info' } as const;
const severities = Object.keys(tones);

export function ProblemsPanel(): ReactElement {
  const job = useMainState((state) => state.job);
  const scan = useMainState((state) => state.scan);
  const files = scannedFiles(scan);
  const unfinished = scan?.isDone ? undefined : files.find(({ checked, total }) => checked < total);
  const isChecked = job && !unfinished && (scan !== undefined || !job.outline);
  if (isChecked && job.problems.length + badRowCount(scan) === 0)
    return <Empty icon={CircleCheck} title="No problems" />;
  const errorsFirst = job?.problems.toSorted(
    (a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity),
  );
  return (
    <>
      {unfinished && (
        <div className="bar" role="status">
          <span className="soft figures clipped">
            Checking {unfinished.source}: {figure(unfinished.checked)} of {counted(unfinished.total, 'row')}
          </span>
          <progress
            className="run-progress"
            aria-label="Rows checked"
            max={unfinished.total}
            value={unfinished.checked}
          />
        </div>
      )}
      <ul className="scrolls problems" aria-label="Problems">
        {job &&
          errorsFirst?.map((problem, index) => (
            <li key={index}>
              <button className="problem" onClick={() => void showProblem(problem)}>
                <Status tone={tones[problem.severity]}>{problem.severity}</Status>
                <span>{problem.message}</span>
                <span className="soft">
                  {problem.range.startLineNumber}:{problem.range.startColumn}
                </span>
              </button>
              <Fixes problem={problem} job={job} />
            </li>
          ))}
        {files.map((scanned) => (
          <BadRows key={scanned.source} scanned={scanned} />
        ))}
      </ul>
    </>
  );
}
