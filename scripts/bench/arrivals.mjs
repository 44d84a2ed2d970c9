// Measures what comparing a stream with a golden file adds to a run, and prints Markdown. docs/performance.md gives the method.
import { readFileSync, writeFileSync } from 'node:fs';
import { StorageType } from 'nats';
import { startBenchServer } from './bench-server.mjs';
import { sinkbenchRun } from './contenders.mjs';
import { stream, subject, writeFixtureJob } from './workload.mjs';

const { folder, tcpUrl, streams, stop } = await startBenchServer();

async function timed(job, flags) {
  await streams.add({ name: stream, subjects: [subject], storage: StorageType.File, allow_direct: true });
  const result = await sinkbenchRun(job, tcpUrl, 1024, folder, flags);
  await streams.delete(stream);
  return result;
}

const modes = { 'In order': '', 'Any order': 'order = any', 'By key': 'order_by = "json.quantity"' };
console.log(
  '| Messages | Mode | The plain run | The check adds | Peak memory |\n| --: | --- | --: | --: | --: |',
);
for (const count of [10, 10_000, 100_000]) {
  const plain = writeFixtureJob(folder, 'json', count);
  const { wallMs } = await timed(plain);
  for (const [name, mode] of Object.entries(modes)) {
    const job = plain.replace(/\.conf$/, '-golden.conf');
    const expected = `expect { streams { ${stream} { messages = golden.jsonl, count = ${count}, ${mode} } } }`;
    writeFileSync(job, readFileSync(plain, 'utf8').replace('bench {', `bench { ${expected},`));
    await timed(job, ['--update']);
    const checked = await timed(job);
    const times = [wallMs, checked.wallMs - wallMs].map((ms) => `${(ms / 1000).toFixed(2)} s`);
    console.log(
      `| ${count.toLocaleString('en-US')} | ${name} | ${times.join(' | ')} | ${Math.round(checked.peakBytes / 1e6)} MB |`,
    );
  }
}

await stop();
