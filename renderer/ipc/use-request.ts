import { useEffect, useRef, useState } from 'react';

/**
 * The answer to `request`, asked again whenever that function changes: memoise it. One request is in flight at a
 * time and the newest waits its turn, so a burst cannot pile up. The last answer stays until the next arrives.
 */
export function useRequest<Answer>(request: () => Promise<Answer> | undefined): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const queue = useRef<{ busy: boolean; next?: typeof request }>({ busy: false });

  useEffect(() => {
    const turn = queue.current;
    const drain = async (): Promise<void> => {
      turn.busy = true;
      try {
        for (let ask = turn.next; ask; ask = turn.next) {
          turn.next = undefined;
          setAnswer(await ask());
        }
      } finally {
        turn.busy = false;
        if (turn.next) void drain();
      }
    };
    turn.next = request;
    if (!turn.busy) void drain();
  }, [request]);

  return answer;
}
