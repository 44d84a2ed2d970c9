import { useEffect, useState } from 'react';
import { failureOf, type Failure } from '../../shared/run/failure';
import type { ListedMessage, MessageQuery } from '../../shared/view/streams';
import { main } from '../ipc/requests';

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

/** The messages of one query so far, and a function to call with whether the reader has come near their end. */
export function useMessages(
  query: MessageQuery,
  follows: boolean,
  lastSeq: number,
): [Listing, (wantsMore: boolean) => void] {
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

  return [listing, setWantsMore];
}
