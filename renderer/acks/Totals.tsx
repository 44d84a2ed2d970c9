import type { ReactElement } from 'react';
import { ToggleButton } from 'react-aria-components';
import { outcomes, type Totals as Counts } from '../../shared/run/ack';
import { figure } from '../../shared/text/figures';
import { toggleOutcome, useAckFilter } from './filter';
import { outcomeLooks, OutcomeStatus } from './OutcomeStatus';

const alwaysShown = new Set(['stored', 'duplicate', 'failed']);

/** The running totals. Each is also the filter for its outcome. */
export function Totals({ totals }: { totals: Counts }): ReactElement {
  const chosen = useAckFilter((filter) => filter.outcomes);
  return (
    <div className="totals figures" role="group" aria-label="Totals">
      {outcomes
        .filter((outcome) => alwaysShown.has(outcome) || totals[outcome] > 0 || chosen.includes(outcome))
        .map((outcome) => (
          <ToggleButton
            key={outcome}
            className="total"
            data-tone={outcomeLooks[outcome].tone}
            data-zero={totals[outcome] === 0 || undefined}
            isSelected={chosen.includes(outcome)}
            onChange={() => toggleOutcome(outcome)}
          >
            <OutcomeStatus outcome={outcome}>
              <b>{figure(totals[outcome])}</b> {outcome}
            </OutcomeStatus>
          </ToggleButton>
        ))}
    </div>
  );
}
