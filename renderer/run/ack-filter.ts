import { create } from 'zustand';
import { everyAck, type AckFilter, type Outcome } from '../../shared/run/ack';
import { onNewText } from '../job/new-text';

export const useAckFilter = create<AckFilter>(() => everyAck);

export function clearAckFilter(): void {
  useAckFilter.setState(everyAck);
}

onNewText(clearAckFilter);

export function toggleOutcome(outcome: Outcome): void {
  useAckFilter.setState(({ outcomes }) => ({
    outcomes: outcomes.includes(outcome)
      ? outcomes.filter((other) => other !== outcome)
      : [...outcomes, outcome],
  }));
}
