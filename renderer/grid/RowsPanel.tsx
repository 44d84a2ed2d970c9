import type { ReactElement, ReactNode } from 'react';
import type { Sheet } from '../../shared/grid/sheet';
import { FixtureNote } from '../import/FixtureNote';
import { useShownJobId } from '../ipc/per-job';
import { useSelection } from '../job/selection';
import { Button } from '../ui/Button';
import { Callout } from '../ui/status';
import { CellNote } from './CellNote';
import { GridFinder } from './GridFinder';
import { selectRows } from './cursor';
import { focusGrid, useParses } from './editing';
import { Grid } from './Grid';
import { RowsToolbar } from './RowsToolbar';
import { firstOwnRow } from './read-only';
import { changeSheet } from './sheet';
import { SourceFrame } from './SourceFrame';
import { StageRows } from './stages/StageRows';

function listRows(sheet: Sheet): void {
  void changeSheet(firstOwnRow(sheet.source));
  selectRows(sheet, 0);
  focusGrid();
}

function WhyReadOnly({ sheet }: { sheet: Sheet }): ReactNode {
  const { source } = useSelection();
  if (!useParses() || sheet.listed || !source) return undefined;
  if (source.fixture) return <FixtureNote source={source} />;
  if (source.kind === 'generated') {
    return (
      <Callout tone="info" buttons={<Button onPress={() => listRows(sheet)}>Write My Own Rows</Button>}>
        These rows are generated at random, so they are read-only.
      </Callout>
    );
  }
  return (
    <Callout tone="info">
      {source.kind === 'unsupported'
        ? `Sinkbench cannot read the rows of ${source.plugin}. Import a file of rows to stand in for it.`
        : 'These rows are read from a file, so they are read-only here.'}
    </Callout>
  );
}

export function RowsPanel(): ReactElement {
  const jobId = useShownJobId();
  if (useSelection().stage !== undefined) return <StageRows />;
  return (
    <SourceFrame tools={(sheet) => <RowsToolbar sheet={sheet} />}>
      {(sheet) => (
        <>
          <GridFinder key={jobId} sheet={sheet} /> <Grid sheet={sheet} />
          <CellNote sheet={sheet} />
          <WhyReadOnly sheet={sheet} />
        </>
      )}
    </SourceFrame>
  );
}
