import type { ReactElement } from 'react';
import { fileNameOf } from '../../shared/job/fixture';
import type { SourceView } from '../../shared/view/job';
import { main } from '../ipc/requests';
import { Button } from '../ui/Button';
import { counted } from '../../shared/text/figures';
import { Callout } from '../ui/status';

/** Says where the rows of a fixture and their schema come from. */
export function FixtureNote({
  source: { name, kind, rowCount, fixture },
}: {
  source: SourceView;
}): ReactElement {
  const button = <Button onPress={() => void main.reviewFixture({ source: name })}>File Settings…</Button>;
  const file = fixture ? fileNameOf(fixture) : name;
  if (kind !== 'file')
    return (
      <Callout tone="caution" next="Problems says why." buttons={button}>
        {file} cannot be read.
      </Callout>
    );
  return (
    <Callout tone="info" buttons={button}>
      {counted(rowCount, 'row')} from {file}, read-only{fixture?.isInferred && ', with an inferred schema'}.
    </Callout>
  );
}
