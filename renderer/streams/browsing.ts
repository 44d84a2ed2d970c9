import { useEffect } from 'react';
import type { States } from '../../shared/ipc/channels';
import { failureOf } from '../../shared/run/failure';
import type { Stream } from '../../shared/streams/stream';
import type { StreamsView } from '../../shared/view/streams';
import { createPerJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useChoice } from '../job/selection';

interface Browsing {
  readonly list?: StreamsView;
  /** Counts the changes made from here, after which the list is asked for at once. */
  readonly changes: number;
  readonly chosen?: string;
  readonly page: 'messages' | 'details' | 'consumers';
  /** These three outlast the list of messages, which is made anew after a Publish or a reconnect. */
  readonly follows: boolean;
  readonly from: string;
  readonly subject: string;
  /** The stream that is followed beside the acks. */
  readonly besideAcks?: string;
  /** The stored message that the message pane shows in place of the selected row's. */
  readonly opened?: { readonly stream: string; readonly seq: number };
}

const leastPauseMs = 1000;

export const useBrowsing = createPerJob<Browsing>({
  changes: 0,
  page: 'messages',
  follows: false,
  from: '',
  subject: '',
});

export const closeStoredMessage = (): void => useBrowsing.setState({ opened: undefined });

/** Changes whenever what has been listed no longer applies. */
export const browsedPlace = ({ target, document }: Partial<States>): string =>
  `${target?.chosen} ${target?.servers?.watched} ${document?.id}`;

useChoice.subscribe(closeStoredMessage);
useMainState.subscribe((now, before) => {
  if (browsedPlace(now) !== browsedPlace(before)) useBrowsing.setState({ list: undefined });
});

export function chooseStream(chosen: string | undefined): void {
  if (chosen !== useBrowsing.getState().chosen) useBrowsing.setState({ chosen, from: '', subject: '' });
}

/** How many of a stream's messages have been purged, deleted or dropped by its limits. */
export const removedFrom = ({ lastSeq, messages }: Stream): number => lastSeq - messages;

export function refreshStreams(): void {
  useBrowsing.setState(({ changes }) => ({ changes: changes + 1 }));
}

/** The target's streams, asked for again while the caller is shown: less often on a server that has many. */
export function useStreams(): StreamsView | undefined {
  const changes = useBrowsing((state) => state.changes);
  useEffect(() => {
    let timer: number | undefined;
    let isWanted = true;
    const ask = async (): Promise<void> => {
      const start = performance.now();
      const list: StreamsView = await main
        .listStreams()
        .catch((error: unknown) => ({ streams: [], failure: failureOf(error) }));
      if (!isWanted) return;
      useBrowsing.setState({ list });
      // The server logs every request that it denies.
      if (list.failure?.code === 'api-denied') return;
      const pauseMs = Math.min(10 * (performance.now() - start), 5 * list.streams.length);
      timer = window.setTimeout(() => void ask(), Math.max(leastPauseMs, pauseMs));
    };
    void ask();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [changes]);
  // A list that nothing keeps up to date must not be shown again later.
  useEffect(() => () => useBrowsing.setState({ list: undefined }), []);
  return useBrowsing((state) => state.list);
}
