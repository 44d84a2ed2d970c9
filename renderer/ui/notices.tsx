import { shownJobId, useShownJobId } from '../ipc/per-job';
import './notices.css';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { FailureError, failureOf } from '../../shared/run/failure';
import type { Notice } from '../../shared/view/question';
import { Button } from './Button';
import { Callout, Status } from './status';

const infoLifetimeMs = 6000;
const mostShown = 3;

export interface ShownNotice extends Notice {
  /** Ways forward. Taking one dismisses the notice. */
  readonly actions?: readonly { readonly label: string; readonly run: () => unknown }[];
}

const useNotices = create<{ notices: readonly ShownNotice[] }>(() => ({ notices: [] }));

function dismiss(isDismissed: (notice: ShownNotice) => boolean): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => !isDismissed(notice)) }));
}

function add(notice: ShownNotice): void {
  dismiss(({ message, job }) => message === notice.message && job === notice.job);
  useNotices.setState(({ notices }) => ({ notices: [...notices, notice] }));
  if (notice.tone === 'info') setTimeout(() => dismiss((other) => other === notice), infoLifetimeMs);
}

/** Shows a notice with the job on show. All but an info stay until they are dismissed, or their job is closed. */
export function notify(notice: ShownNotice): void {
  add({ ...notice, job: shownJobId() });
}

/** For when the job has got past whatever they were about. */
export function dismissJobErrors(): void {
  dismiss(({ tone, job }) => tone === 'error' && job === shownJobId());
}

export async function copyText(text: string, what: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  notify({ tone: 'info', message: `Copied ${what}.` });
}

window.sinkbench.on.notice(add);
window.addEventListener('unhandledrejection', (event) => {
  const reason: unknown = event.reason;
  if (reason instanceof FailureError) event.preventDefault();
  // Monaco rejects work that it no longer needs.
  if (reason instanceof Error && reason.name === 'Canceled') return;
  notify({ tone: 'error', ...failureOf(reason) });
});

/** No notice covers a control. An info lies over the status bar, and the others take room of their own above it. */
export function Notices(): ReactElement {
  const shownJob = useShownJobId();
  const notices = useNotices((state) => state.notices).filter(({ job = shownJob }) => job === shownJob);
  const info = notices.findLast(({ tone }) => tone === 'info');
  const lasting = notices.filter(({ tone }) => tone !== 'info').slice(-mostShown);
  const buttonsOf = (notice: ShownNotice): ReactElement => {
    const close = (): void => dismiss((other) => other === notice);
    return (
      <>
        {notice.actions?.map(({ label, run }) => (
          <Button
            key={label}
            onPress={() => {
              close();
              void run();
            }}
          >
            {label}
          </Button>
        ))}
        <Button look="quiet" icon={X} hint="Dismiss" onPress={close} />
      </>
    );
  };
  return (
    // The attribute keeps it in reach while a dialog is open.
    <section className="notices" aria-label="Notices" data-react-aria-top-layer>
      {lasting.map((notice) => (
        <Callout
          key={notice.message}
          tone={notice.tone === 'error' ? 'bad' : 'caution'}
          next={notice.next}
          code={notice.code}
          buttons={buttonsOf(notice)}
        >
          {notice.message}
        </Callout>
      ))}
      {info && (
        <p
          key={info.message}
          className="passing-notice"
          role="status"
          title={`${info.message} ${info.next ?? ''}`}
        >
          <Status tone="info">
            {info.message} {info.next}
          </Status>
        </p>
      )}
    </section>
  );
}
