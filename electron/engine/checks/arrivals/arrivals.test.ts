import { expect, test } from 'vitest';
import { sandboxForTest } from '../../../../e2e/support/played';
import { routedJob } from '../../../../e2e/support/jobs';
import { describeMiss } from '../../../../shared/run/verdict';

const routes: [string][] = [['orders.eu'], ['orders.us'], ['orders.eu']];

async function missesOf(streams: string, expected: string, runs = 1) {
  const sandbox = await sandboxForTest();
  const text = routedJob(routes, `sandbox { streams { ${streams} } }, expect { streams { ${expected} } }`);
  for (let run = 1; run < runs; run++) await sandbox.playText(text);
  const { verdict } = await sandbox.playText(text);
  expect(verdict.passed).toBe(verdict.missCount === 0);
  return verdict.misses.map(describeMiss);
}

const orders = (more = '') => `ORDERS { subjects = ["orders.>"], ${more} }`;
const eu =
  '{ messages = [{ subject = "orders.eu", json = 1, headers { x-seatunnel-row-kind = INSERT } }, { text = "3" }] }';

test.each(['allow_direct = true', 'allow_direct = false'])(
  'a second run sees only its own messages downstream, with %s',
  async (direct) => {
    const streams = `${orders(`${direct}, republish { src = "orders.eu", dest = "copy.eu" }`)}
    SOURCED { ${direct}, sources = [{ name = ORDERS, filter_subject = "orders.eu" }] }
    MIRROR { ${direct}, mirror { name = ORDERS, filter_subject = "orders.eu" } }
    COPY { ${direct}, subjects = ["copy.>"] }`;
    const copy =
      'COPY { messages = [{ subject = "copy.eu", headers { Nats-Stream = ORDERS } }, { data = "Mw==" }] }';
    expect(await missesOf(streams, `SOURCED ${eu}, MIRROR ${eu}, ${copy}, ORDERS { count = 3 }`, 2)).toEqual(
      [],
    );
  },
);

test('a broken filter, a stray message and a consumer that is behind are misses', async () => {
  const streams = `${orders('consumers { worker {} }')}, EU { sources = [{ name = ORDERS, filter_subject = "orders.de" }] }`;
  const expected = `EU { messages = [{ json = 1 }], within = 100ms }
    ORDERS { count = 0, within = 100ms, consumers { worker { pending = 0, deliveries = 0 }, other { pending = 0 } } }`;
  expect(await missesOf(streams, expected)).toEqual([
    'EU: message 1 is missing: {"json":1}',
    'ORDERS count: expected 0, got 3',
    'ORDERS consumers.worker.pending: expected 0, got 3',
    'ORDERS consumers.other: the stream has no such consumer',
  ]);
});

test('a stream that lost messages, or that does not exist, is a miss that says so', async () => {
  expect(
    await missesOf(orders('max_msgs = 1'), 'ORDERS { count = 1 }, ORDER { count = 0, within = 50ms }'),
  ).toEqual([
    expect.stringMatching(/^ORDERS: 2 messages .* removed before they could be read/),
    expect.stringMatching(/^ORDER: it cannot be checked. The server has no stream/),
  ]);
});
