// Measures the command line beside its peers, and prints Markdown. docs/performance.md gives the method.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { StorageType } from 'nats';
import { say } from '../steps.mjs';
import { startBenchServer } from './bench-server.mjs';
import {
  builtCommand,
  firstAckMs,
  findNatsCommand,
  natsBench,
  nodePeer,
  sinkbenchRun,
  timed,
} from './contenders.mjs';
import { stream, subject, writeFixtureJob, writeInlineJob } from './workload.mjs';

const mostRounds = 7;
const roundsBudgetMs = 240_000;

const natsCommand = await findNatsCommand();
const { folder, tcpUrl, wsUrl, version, streams, stop } = await startBenchServer();
const load = loadavg()[0];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const whole = (value) => Math.round(value).toLocaleString('en');
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const times = (ratio) => `${ratio.toFixed(2)}x`;

function printTable(titles, rows) {
  const lines = [titles, titles.map(() => '---'), ...rows];
  console.log(`\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

function sinkbench(format, url, window, count, flags = []) {
  const job = writeFixtureJob(folder, format, count);
  const name = `Sinkbench, ${format === 'json' ? 'JSON' : format}${url === wsUrl ? ', WebSocket' : ''}`;
  return { name, window, count, publish: () => sinkbenchRun(job, url, window, folder, flags) };
}

function peer(name, kind, window, count) {
  return { name, window, count, publish: () => nodePeer(kind, tcpUrl, count, window) };
}

function goClient(window, count) {
  const name = `\`nats bench js pub ${window === 1 ? 'sync' : 'async'}\``;
  return natsCommand && { name, window, count, publish: () => natsBench(natsCommand, tcpUrl, count, window) };
}

/** On a fresh file stream, which must then hold every message. */
async function measure({ name, count, publish }, settings = {}) {
  await streams.add({ name: stream, subjects: [subject], storage: StorageType.File, ...settings });
  const result = await publish();
  const { messages } = (await streams.info(stream)).state;
  if (messages !== count) throw new Error(`${name} stored ${messages} of ${count} messages.`);
  await streams.delete(stream);
  return { ...result, rate: (1000 * count) / result.elapsedMs };
}

/** Returns each round's results by contender. The order rotates, so that none always follows the same other. */
async function playRounds(contenders) {
  const entrants = Object.entries(contenders).filter(([, contender]) => contender);
  const start = performance.now();
  const rounds = [];
  const hasTime = () => ((performance.now() - start) / rounds.length) * (rounds.length + 1) < roundsBudgetMs;
  while (rounds.length === 0 || (rounds.length < mostRounds && hasTime())) {
    const round = {};
    for (const [key, contender] of entrants) {
      round[key] = await measure(contender);
      say(
        `Round ${rounds.length + 1}, window ${contender.window}, ${contender.name}: ${whole(round[key].rate)} a second`,
      );
    }
    rounds.push(round);
    entrants.push(...entrants.splice(0, 4));
  }
  return rounds;
}

async function measureStartUp() {
  const job = writeInlineJob(folder, 500);
  const ratios = [];
  while (ratios.length < 11) {
    const bare = await timed(process.execPath, ['-e', '0']);
    ratios.push((await timed(process.execPath, [builtCommand, 'check', job])).wallMs / bare.wallMs);
  }
  return median(ratios);
}

function measureParsing() {
  const command = [join(import.meta.dirname, 'parse-time.mjs'), writeInlineJob(folder, 5_000_000)];
  return median(Array.from({ length: 7 }, () => Number(execFileSync(process.execPath, command))));
}

const contenders = {
  one: sinkbench('native', tcpUrl, 1, 20_000),
  goSync: goClient(1, 20_000),
  rawOne: peer('Raw socket', 'rawSocket', 1, 20_000),
  native: sinkbench('native', tcpUrl, 1024, 500_000),
  goAsync: goClient(1024, 500_000),
  json: sinkbench('json', tcpUrl, 1024, 500_000),
  webSocket: sinkbench('native', wsUrl, 1024, 500_000),
  loop: peer('`js.publish` loop', 'publishLoop', 1024, 40_000),
  raw: peer('Raw socket', 'rawSocket', 1024, 500_000),
  numbered: peer('Raw socket, numbered replies', 'numberedSocket', 1024, 500_000),
};
const parseMs = measureParsing();
const startUp = await measureStartUp();
const rounds = await playRounds(contenders);
const medianOf = (key, measured) => median(rounds.map((round) => round[key][measured]));
say('A million rows');
const tenth = await measure(sinkbench('native', tcpUrl, 1024, 100_000));
const million = await measure(sinkbench('native', tcpUrl, 1024, 1_000_000));

say('The first ack, and Verify');
await streams.add({ name: stream, subjects: [subject] });
const millionJob = writeFixtureJob(folder, 'native', 1_000_000);
const firstAcks = [];
while (firstAcks.length < 5) firstAcks.push(await firstAckMs(millionJob, tcpUrl, folder));
await streams.delete(stream);
const verified = sinkbench('native', tcpUrl, 1024, 1_000_000, ['--verify']);
const [direct, oneByOne] = [await measure(verified, { allow_direct: true }), await measure(verified)];

const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, load ${load.toFixed(1)} at the start`;
console.log(`Node ${process.versions.node}, nats-server ${version}, ${machine}, ${rounds.length} rounds.`);
printTable(
  [
    'Publisher',
    'Window',
    'Messages',
    'Acks a second',
    'Slowest to fastest',
    'Start to exit',
    'CPU µs a message',
  ],
  Object.entries(contenders).flatMap(([key, contender]) => {
    if (!contender) return [];
    const { name, window, count } = contender;
    const rates = rounds.map((round) => round[key].rate);
    const cpu = median(rounds.map((round) => round[key].cpuMicros / count));
    const range = `${whole(Math.min(...rates))} to ${whole(Math.max(...rates))}`;
    return [
      [
        name,
        window,
        whole(count),
        whole(median(rates)),
        range,
        seconds(medianOf(key, 'wallMs')),
        cpu ? cpu.toFixed(1) : '',
      ],
    ];
  }),
);

const ratio = (ours, theirs, measured = 'rate') =>
  contenders[ours] && contenders[theirs]
    ? times(medianOf(ours, measured) / medianOf(theirs, measured))
    : 'no `nats` command';
printTable(
  ['Measure', 'Result', 'Aim'],
  [
    ['Window 1, against `nats bench js pub sync`', ratio('one', 'goSync'), 'at least 1.0x'],
    ['Window 1, against the raw socket', ratio('one', 'rawOne'), ''],
    ['Native, against `nats bench js pub async`', ratio('native', 'goAsync'), 'at least 0.7x'],
    ['JSON, against `nats bench js pub async`', ratio('json', 'goAsync'), 'at least 0.7x'],
    ['Native, against the `js.publish` loop', ratio('native', 'loop'), 'at least 4x'],
    ['JSON, against the `js.publish` loop', ratio('json', 'loop'), 'at least 4x'],
    [
      'Native, start to exit, against `nats bench js pub async`',
      ratio('goAsync', 'native', 'wallMs'),
      'at least 1.2x',
    ],
    ['Native, against the raw socket', ratio('native', 'raw'), 'at least 0.92x'],
    ['Numbered replies, against the raw socket', ratio('numbered', 'raw'), ''],
    ['WebSocket, against TCP', ratio('webSocket', 'native'), 'at least 0.8x'],
    ['1,000,000 rows, start to exit', `${(million.wallMs / 1000).toFixed(1)} s`, ''],
    ['1,000,000 rows, first ack', seconds(median(firstAcks)), 'under 1 s'],
    [
      '1,000,000 rows, time with `--verify` and direct gets',
      times(direct.wallMs / million.wallMs),
      'at most 2x',
    ],
    ['1,000,000 rows, time with `--verify` and none', times(oneByOne.wallMs / million.wallMs), 'at most 3x'],
    ['1,000,000 rows, peak memory', `${whole(million.peakBytes / 1e6)} MB`, 'under 250 MB'],
    ['1,000,000 rows, time against 100,000', times(million.wallMs / tenth.wallMs), 'at most 11x'],
    ['Parsing a 5 MB job, first time', `${whole(parseMs)} ms`, 'under 500 ms'],
    ['`sinkbench check`, time against `node -e 0`', times(startUp), 'at most 3x'],
  ],
);

await stop();
