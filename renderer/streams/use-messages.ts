import { useEffect, useState, useCallback, useMemo } from 'react';
import { failureOf, type Failure } from '../../shared/run/failure';
import type { Stream } from '../../shared/streams/stream';
import type { ListedMessage, MessageQuery, MessagePage } from '../../shared/view/streams';
import { main } from '../ipc/requests';
import { removedFrom } from './browsing';

interface Listing {
  readonly messages: readonly ListedMessage[];
  /** Absent until the first answer. */
  readonly isAtEnd?: boolean;
  /** Where the stream was known to end when it was last asked. */
  readonly askedAt?: number;
  readonly failure?: Failure;
}

const followEveryMs = 250;
/** A list that is followed drops its oldest lines beyond this. */
const mostFollowed = 10_000;

interface Messages extends Listing {
  /** Call it with whether the reader has come near the end of the list. */
  readonly setWantsMore: (wantsMore: boolean) => void;
  /** Drops the listed messages from this sequence on that the stream no longer holds, a page at a time. */
  readonly recheckFrom: (seq: number | undefined) => void;
}

/** The messages of one query so far. */
export function useMessages(query: MessageQuery, follows: boolean, stream: Stream): Messages {
  const { firstSeq, lastSeq } = stream;
  const [listing, setListing] = useState<Listing>({ messages: [] });
  const [wantsMore, setWantsMore] = useState(true);

  useEffect(() => {
    const { messages, isAtEnd, askedAt, failure } = listing;
    if (failure || !wantsMore || (isAtEnd && !follows && askedAt === lastSeq)) return undefined;
    let isWanted = true;
    const last = messages.at(-1);
    const readOn = async (): Promise<Listing> => {
      const page = await main.listMessages(last ? { ...query, from: { seq: last.seq + 1 } } : query);
      const all = [...messages, ...page.messages];
      return { messages: follows ? all.slice(-mostFollowed) : all, isAtEnd: page.isAtEnd, askedAt: lastSeq };
    };
    const timer = setTimeout(
      () =>
        void readOn()
          .catch((error: unknown) => ({ messages, failure: failureOf(error) }))
          .then((next) => isWanted && setListing(next)),
      isAtEnd ? followEveryMs : 0,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [query, follows, lastSeq, listing, wantsMore]);

  const removed = removedFrom(stream);
  const [removedAtFirst] = useState(removed);
  const recheckFrom = useCallback(
    (seq: number | undefined) => {
      if (seq === undefined || removed === removedAtFirst) return;
      const dropRemoved = ({ messages, isAtEnd }: MessagePage): void => {
        const held = new Set(messages.map((message) => message.seq));
        const upTo = isAtEnd ? lastSeq : (messages.at(-1)?.seq ?? 0);
        const isRemoved = (listed: ListedMessage): boolean =>
          listed.seq >= seq && listed.seq <= upTo && !held.has(listed.seq);
        setListing((now) =>
          now.messages.some(isRemoved)
            ? { ...now, messages: now.messages.filter((listed) => !isRemoved(listed)) }
            : now,
        );
      };
      // A failure shows in the list of streams, which is asked for all the time.
      void main.listMessages({ ...query, from: { seq } }).then(dropRemoved, () => undefined);
    },
    [query, removed, removedAtFirst, lastSeq],
  );

  const messages = useMemo(() => listing.messages.filter(({ seq }) => seq >= firstSeq), [listing, firstSeq]);
  return { ...listing, messages, setWantsMore, recheckFrom };
}
