import type { ReactElement } from 'react';
import { ToggleButton } from 'react-aria-components';
import { outcomes, type Outcome } from '../../shared/run/ack';
import { figure } from '../../shared/text/figures';
import { useMainState } from '../ipc/state';
import { toggleOutcome, useAckFilter } from '../run/ack-filter';
import { outcomeLooks, OutcomeStatus } from '../run/OutcomeStatus';

const alwaysShown = new Set(['stored', 'duplicate', 'failed']);

function Total({ outcome }: { outcome: Outcome }): ReactElement | null {
  const count = useMainState(({ run }) => run?.progress.totals[outcome] ?? 0);
  const isChosen = useAckFilter((filter) => filter.outcomes.includes(outcome));
  if (count === 0 && !isChosen && !alwaysShown.has(outcome)) return null;
  return (
    <ToggleButton
      className="total"
      data-tone={outcomeLooks[outcome].tone}
      data-zero={count === 0 || undefined}
      isSelected={isChosen}
      onChange={() => toggleOutcome(outcome)}
    >
      <OutcomeStatus outcome={outcome}>
        <b>{figure(count)}</b> {outcome}
      </OutcomeStatus>
    </ToggleButton>
  );
}

/** The running totals. Each is also the filter for its outcome. */
export function Totals(): ReactElement {
  return (
    <div className="totals figures" role="group" aria-label="Totals">
      {outcomes.map((outcome) => (
        <Total key={outcome} outcome={outcome} />
      ))}
    </div>
  );
}
