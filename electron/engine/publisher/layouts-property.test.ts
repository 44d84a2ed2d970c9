import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clientForTest, feedOf, orders, publish } from '../../../e2e/support/engine';
import { accountB, hubAndLeaf, subscriberOn, twoAccounts } from '../../../e2e/support/layouts';
import { addStream } from '../../../e2e/support/streams';

const seed = 20261226;
const layoutsPerRelease = 60;
const ackTimeoutMs = 300;
const rowsPerLayout = 3;

// One hub and one leaf node serve every layout, each under subjects of its own. A subject's first tokens choose its way:
// `mapped.X` is mapped to X, `service.>` and `stream.>` are imported by account B, and the leaf node is in account B.
const accounts = twoAccounts(
  `mappings { "mapped.>": ">" }
   exports: [{ stream: "stream.>" }]
   imports: [{ service: { account: B, subject: "service.>" } }, { service: { account: B, subject: "traced.>" } }]`,
  `exports: [{ service: "service.>" }, { service: "traced.>", allow_trace: true }]
   imports: [{ stream: { account: A, subject: "stream.>" } }]`,
);

const layout = fc.record({
  isMapped: fc.boolean(),
  way: fc.constantFrom('direct', 'service', 'traced', 'stream', 'leaf'),
  isOnLeaf: fc.boolean(),
  stream: fc.constantFrom('none', 'acking', 'acking', 'no_ack', 'full'),
  listener: fc.constantFrom('none', 'silent', '', 'ok', '{"error":{"code":500}}'),
  listensBesideStream: fc.boolean(),
  subjectEachRow: fc.boolean(),
  hasIds: fc.boolean(),
  window: fc.constantFrom(1, rowsPerLayout),
  retries: fc.constantFrom(0, 0, 1),
});

test.each([
  ['current', 'current', 0],
  ['current', 'current', 250],
  ['current', 'older', 20],
  ['older', 'older', 250],
] as const)(
  'every outcome agrees with the streams, on a %s hub and a %s leaf node that are %d ms apart',
  async (hubRelease, leafRelease, delayMs) => {
    const config = hubRelease === 'older' ? accounts.replace(', allow_trace: true', '') : accounts;
    const { hub, leaf, link, linked } = await hubAndLeaf({
      hub: { release: hubRelease, config },
      leaf: { release: leafRelease },
      login: accountB,
    });
    const samples = fc.sample(layout, { seed: seed + delayMs, numRuns: layoutsPerRelease });
    const layouts = [];
    for (const [index, sample] of samples.entries()) {
      const name = `S${index}`;
      const prefix = `${sample.way}.${name}`;
      const [isInB, isOnLeaf] = [sample.way !== 'direct', sample.way === 'leaf' || sample.isOnLeaf];
      const from = { url: hub.tcpUrl, login: sample.way === 'leaf' ? accountB : undefined };
      const to = isInB && isOnLeaf ? { url: leaf.tcpUrl } : { url: hub.tcpUrl, login: isInB && accountB };
      const limits = sample.stream === 'full' ? { max_msgs: 1, discard: 'new' } : {};
      const settings = { name, subjects: [`${prefix}.*`], no_ack: sample.stream === 'no_ack', ...limits };
      const streams =
        sample.stream !== 'none' && (await addStream(to.url, { ...settings, storage: 'memory' }, to.login));
      if (sample.listener !== 'none') {
        const { url, login } = sample.listensBesideStream ? to : from;
        await subscriberOn(
          url,
          `${prefix}.*`,
          sample.listener === 'silent' ? undefined : sample.listener,
          login,
        );
      }
      const subject = `${sample.isMapped && !from.login ? 'mapped.' : ''}${prefix}`;
      const rows = orders(rowsPerLayout, (row) => ({
        subject: `${subject}.${sample.subjectEachRow ? row : 'all'}`,
        id: sample.hasIds ? `m-${row}` : null,
      })).map((row) => ({ ...row, deadLetter: { subject: `dead.${name}` } }));
      const target = { url: from.url, username: from.login?.user, password: from.login?.pass };
      layouts.push({ sample, name, streams, feed: feedOf(target, rows) });
    }
    const deadLetters = new Set();
    for (const login of [{}, accountB]) {
      await addStream(hub.tcpUrl, { name: 'DEAD', subjects: ['dead.*'], storage: 'memory' }, login);
      const client = await clientForTest(hub.tcpUrl, login);
      client.subscribe('dead.*', {
        callback: (_, { subject, headers }) => deadLetters.add(`${subject} ${headers.get('Sinkbench-Row')}`),
      });
      await client.flush();
    }
    await linked();

    link.delay(delayMs);
    const results = await Promise.all(
      layouts.map(({ feed, sample: { window, retries } }) =>
        publish(feed, { ackTimeoutMs, onError: 'continue', window, retries }),
      ),
    );
    link.delay(0);
    await linked();

    const outcomes = new Set();
    for (const [index, { sample, name, streams }] of layouts.entries()) {
      const length = streams ? (await streams.info(name)).state.last_seq : 0;
      const read = async (_, place) => Number((await streams.getMessage(name, { seq: place + 1 })).string());
      const stored = await Promise.all(Array.from({ length }, read));
      const { acks } = results[index];
      const lies = acks.filter(({ outcome, row, seq, stream }) => {
        outcomes.add(outcome);
        if (outcome !== 'failed' && deadLetters.has(`dead.${name} ${row}`)) return true;
        if (outcome === 'stored' || outcome === 'duplicate')
          return stream !== name || stored[seq - 1] !== row;
        return outcome !== 'unknown' && stored.includes(row);
      });
      expect({ sample, rows: acks.length, lies }).toEqual({ sample, rows: rowsPerLayout, lies: [] });
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['stored', 'failed', 'unknown']));
  },
);
