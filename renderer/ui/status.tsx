import { CodeLink } from './manual-link';
import './status.css';
import { CircleAlert, CircleCheck, CircleHelp, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export type Tone = 'good' | 'caution' | 'bad' | 'doubt' | 'info' | 'quiet';

const toneIcons: Readonly<Record<Tone, LucideIcon>> = {
  good: CircleCheck,
  caution: TriangleAlert,
  bad: CircleAlert,
  doubt: CircleHelp,
  info: Info,
  quiet: Info,
};

interface StatusProps {
  readonly tone: Tone;
  readonly icon?: LucideIcon;
  readonly children: ReactNode;
}

/** A colour never stands alone: it has an icon and a word beside it. */
export function Status({ tone, icon: Icon = toneIcons[tone], children }: StatusProps): ReactElement {
  return (
    <span className="status" data-tone={tone}>
      <Icon aria-hidden />
      <span className="clipped">{children}</span>
    </span>
  );
}

export function Count({ tone, children }: Omit<StatusProps, 'icon'>): ReactElement {
  return (
    <span className="count" data-tone={tone}>
      {children}
    </span>
  );
}

interface CalloutProps {
  readonly tone: Tone;
  readonly children: ReactNode;
  /** The next step, in words. */
  readonly next?: ReactNode;
  /** A failure's code, which links to the manual. */
  readonly code?: string;
  readonly buttons?: ReactNode;
}

export function Callout({ tone, children, next, code, buttons }: CalloutProps): ReactElement {
  const Icon = toneIcons[tone];
  return (
    <div className="callout" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <p className="selectable">
        {children} {next && <span className="soft">{next}</span>} {code && <CodeLink code={code} />}
      </p>
      {buttons}
    </div>
  );
}

interface EmptyProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly children?: ReactNode;
  readonly buttons?: ReactNode;
}

export function Empty({ icon: Icon, title, children, buttons }: EmptyProps): ReactElement {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {buttons && <div>{buttons}</div>}
    </div>
  );
}
