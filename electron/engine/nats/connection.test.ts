import { describe, expect, test } from 'vitest';
import { clientForTest, feedOf, orders, publish, serverForTest } from '../../../e2e/support/engine';
import { addStream, unhurried } from '../../../e2e/support/streams';

describe.each([
  ['tcpUrl', 'TCP'],
  ['wsUrl', 'WebSocket'],
] as const)('over %s', (urlKind, transport) => {
  test('rows are stored without credentials, and a repeated id is a duplicate', async () => {
    const server = await serverForTest();
    await addStream(server.tcpUrl);
    const result = await publish(
      feedOf(
        server[urlKind],
        orders(3, (row) => ({ id: `m-${row % 2}` })),
      ),
    );
    expect(result).toMatchObject({ ending: 'finished', server: { transport, jetStream: true } });
    expect(result.acks).toMatchObject([
      { row: 1, outcome: 'stored', stream: 'ORDERS', seq: 1 },
      { row: 2, outcome: 'stored', stream: 'ORDERS', seq: 2 },
      { row: 3, outcome: 'duplicate', stream: 'ORDERS', seq: 1 },
    ]);
  });

  test.each([
    ['a token', 'token: "s3cret"', { token: 's3cret' }, { token: 'wr0ng' }, 's3cret'],
    [
      'a password',
      'user: ann, password: "12@s3cret"',
      { username: 'ann', password: '12@s3cret' },
      { username: 'ann', password: 'wr0ng' },
      'ann:12%40s3cret',
    ],
  ])(
    '%s logs in beside the URL or in it, and a wrong or missing one fails before any row',
    async (_, users, right, wrong, userInfo) => {
      const server = await serverForTest({ config: `authorization { ${users} }` });
      await addStream(server.tcpUrl, {}, { token: right.token, user: right.username, pass: right.password });
      const url = server[urlKind];
      const results = [];
      for (const target of [
        { url, ...right },
        { url: url.replace('//', `//${userInfo}@`) },
        { url, ...wrong },
        { url },
      ]) {
        results.push(
          await publish(
            feedOf(
              target,
              orders(1, () => ({ id: null })),
            ),
          ),
        );
      }
      expect(results).toMatchObject([
        { ending: 'finished', totals: { stored: 1 } },
        { ending: 'finished', totals: { stored: 1 }, server: { url } },
        { ending: 'unreachable', totals: { unsent: 1 }, failure: { code: 'auth-failed' } },
        { ending: 'unreachable', totals: { unsent: 1 }, failure: { code: 'auth-required' } },
      ]);
      expect(JSON.stringify(results)).not.toMatch(/s3cret|wr0ng/);
    },
  );

  test('headers reach the server as written, with the id first', async () => {
    const server = await serverForTest();
    await addStream(server.tcpUrl);
    const headers = [
      ['X-Nats-Msg-Id', '  padded '],
      ['k', ''],
      ['k', 'b'],
    ] as const;
    const data = Uint8Array.of(1, 35, 255);
    await publish(
      feedOf(
        server[urlKind],
        orders(1, () => ({ subject: 'orders.é', headers, data })),
      ),
    );
    const client = await clientForTest(server.tcpUrl);
    const { message } = (
      await client.request('$JS.API.STREAM.MSG.GET.ORDERS', '{"seq":1}', unhurried)
    ).json();
    expect(message).toMatchObject({ subject: 'orders.é', data: 'ASP/' });
    expect(atob(message.hdrs)).toBe(
      'NATS/1.0\r\nNats-Msg-Id:m-1\r\nX-Nats-Msg-Id:  padded \r\nk:\r\nk:b\r\n\r\n',
    );
  });

  test('a list of URLs is tried until one answers', async () => {
    const [down, up] = await Promise.all([serverForTest(), serverForTest()]);
    await addStream(up.tcpUrl);
    await down.kill();
    const result = await publish(feedOf(`${down[urlKind]}, ${up[urlKind]}`, orders(5000)), { window: 512 });
    expect(result).toMatchObject({ totals: { stored: 5000 }, server: { url: up[urlKind] } });
  });
});
