import { CircleCheck, CircleDashed, CircleHelp, CircleX, Copy, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Outcome } from '../../shared/run/ack';
import { Status, type Tone } from '../ui/status';

export const outcomeLooks: Readonly<Record<Outcome, { tone: Tone; icon: LucideIcon }>> = {
  stored: { tone: 'good', icon: CircleCheck },
  duplicate: { tone: 'caution', icon: Copy },
  failed: { tone: 'bad', icon: CircleX },
  unknown: { tone: 'doubt', icon: CircleHelp },
  unsent: { tone: 'quiet', icon: CircleDashed },
};

export function OutcomeStatus({
  outcome,
  children,
}: {
  outcome: Outcome;
  children?: ReactNode;
}): ReactElement {
  return <Status {...outcomeLooks[outcome]}>{children ?? outcome}</Status>;
}
