import { useEffect, useRef, useState } from 'react';
import { useShownJobId } from './per-job';

/**
 * The answer to `request`, asked again whenever that function changes: memoise it. One request is in flight at a
 * time and the newest waits its turn, so a burst cannot pile up. The last answer stays until the next arrives.
 */
export function useRequest<Answer>(request: () => Promise<Answer> | undefined): Answer | undefined {
  const job = useShownJobId();
  const [last, setLast] = useState<{ job: typeof job; answer: Answer | undefined }>();
  const queue = useRef<{ job: typeof job; busy: boolean; next?: typeof request }>({ job, busy: false });

  useEffect(() => {
    // The answer for a job that was left is held back, and must not hold up the requests of this one.
    if (queue.current.job !== job) queue.current = { job, busy: false };
    const turn = queue.current;
    const drain = async (): Promise<void> => {
      turn.busy = true;
      try {
        for (let ask = turn.next; ask && turn === queue.current; ask = turn.next) {
          turn.next = undefined;
          const answer = await ask();
          if (turn === queue.current) setLast({ job, answer });
        }
      } finally {
        turn.busy = false;
        if (turn.next && turn === queue.current) void drain();
      }
    };
    turn.next = request;
    if (!turn.busy) void drain();
  }, [request, job]);

  return last?.job === job ? last?.answer : undefined;
}
