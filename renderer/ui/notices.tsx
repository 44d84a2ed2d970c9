import './notices.css';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { FailureError, failureOf } from '../../shared/run/failure';
import type { Notice } from '../../shared/view/question';
import { Button } from './Button';
import { Callout } from './status';

const infoLifetimeMs = 6000;
const mostShown = 3;

const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** An error stays until it is dismissed. */
export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ message }) => message !== notice.message), notice].slice(-mostShown),
  }));
  if (notice.tone === 'info') setTimeout(() => dismiss(notice), infoLifetimeMs);
}

export async function copyText(text: string, what: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  notify({ tone: 'info', message: `Copied ${what}.` });
}

window.sinkbench.on.notice(notify);
window.addEventListener('unhandledrejection', (event) => {
  const reason: unknown = event.reason;
  if (reason instanceof FailureError) event.preventDefault();
  // Monaco rejects work that it no longer needs.
  if (reason instanceof Error && reason.name === 'Canceled') return;
  const { message, next } = failureOf(reason);
  notify({ tone: 'error', message, next });
});

export function Notices(): ReactElement {
  const notices = useNotices((state) => state.notices);
  return (
    // The attribute keeps it in reach while a dialog is open.
    <section className="notices" aria-label="Notices" data-react-aria-top-layer>
      {notices.map((notice) => (
        <Callout
          key={notice.message}
          tone={notice.tone === 'error' ? 'bad' : 'info'}
          next={notice.next}
          buttons={<Button look="quiet" icon={X} hint="Dismiss" onPress={() => dismiss(notice)} />}
        >
          {notice.message}
        </Callout>
      ))}
    </section>
  );
}
