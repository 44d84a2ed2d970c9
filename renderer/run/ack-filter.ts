import { everyAck, type AckFilter, type Outcome } from '../../shared/run/ack';
import { createPerJob } from '../ipc/per-job';

export const useAckFilter = createPerJob<AckFilter>(everyAck);

export function clearAckFilter(): void {
  useAckFilter.setState(everyAck);
}

export function toggleOutcome(outcome: Outcome): void {
  useAckFilter.setState(({ outcomes }) => ({
    outcomes: outcomes.includes(outcome)
      ? outcomes.filter((other) => other !== outcome)
      : [...outcomes, outcome],
  }));
}
