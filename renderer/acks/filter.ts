import { create } from 'zustand';
import type { AckFilter, Outcome } from '../../shared/run/ack';

const everything: AckFilter = { outcomes: [], search: '' };

export const useAckFilter = create<AckFilter>(() => everything);

export function clearAckFilter(): void {
  useAckFilter.setState(everything);
}

export function toggleOutcome(outcome: Outcome): void {
  useAckFilter.setState(({ outcomes }) => ({
    outcomes: outcomes.includes(outcome)
      ? outcomes.filter((other) => other !== outcome)
      : [...outcomes, outcome],
  }));
}
