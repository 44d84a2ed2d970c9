// Times `sinkbench bindings` on a server that traces, and prints Markdown. docs/performance.md gives the method.
import { loadavg } from 'node:os';
import { connect } from 'nats';
import { explain, importTypeScript, say } from '../steps.mjs';
import { builtCommand, timed } from './contenders.mjs';
import { stream, writeSubjectsJob } from './workload.mjs';

const subjects = 10_000;
const runs = 5;

const { LocalServer } = await importTypeScript('electron/sandbox/local-server.ts');
const { currentVersion, findNatsRelease } = await importTypeScript('electron/sandbox/server-program.ts');
const program = await findNatsRelease(currentVersion, say).catch(explain);
const server = new LocalServer(program, { config: 'mappings { "mapped.*": "direct.$1" }' });
await server.start();
const client = await connect({ servers: server.tcpUrl });
const { streams } = await client.jetstreamManager();
await streams.add({ name: stream, subjects: ['direct.*'] });

async function secondsFor(job) {
  const { stdout, wallMs } = await timed(process.execPath, [
    builtCommand,
    'bindings',
    job,
    '--url',
    server.tcpUrl,
    '--json',
    '--quiet',
  ]);
  const { bound, warnings } = JSON.parse(stdout);
  // A check that traced only some of the subjects would have warned.
  if (bound !== subjects || warnings > 0)
    throw new Error(`Not every subject was traced to the stream: ${stdout}`);
  return wallMs / 1000;
}

console.log(`nats-server ${client.info?.version}, load ${loadavg()[0].toFixed(1)} at the start.\n`);
console.log('| 10,000 distinct subjects | Median | Fastest to slowest | Aim |\n| --- | --- | --- | --- |');
for (const [name, prefix] of [
  ['Bound directly', 'direct'],
  ['Through a mapping', 'mapped'],
]) {
  const job = writeSubjectsJob(server.folder, prefix, subjects);
  const times = [];
  while (times.length < runs) times.push(await secondsFor(job));
  const sorted = times.toSorted((a, b) => a - b).map((seconds) => seconds.toFixed(1));
  console.log(`| ${name} | ${sorted[runs >> 1]} s | ${sorted[0]} to ${sorted.at(-1)} s | within 5 s |`);
}

await client.close();
await server.stop();
