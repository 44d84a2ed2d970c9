// Measures the peak memory of runs whose rows are large, and prints Markdown. docs/performance.md gives the method.
import { rmSync } from 'node:fs';
import { StorageType } from 'nats';
import { startBenchServer } from './bench-server.mjs';
import { sinkbenchRun } from './contenders.mjs';
import { stream, subject, writeLargeRowsJob } from './workload.mjs';

const { folder, tcpUrl, streams, stop } = await startBenchServer();

async function peakMegabytes(count, options) {
  const { job, rows } = writeLargeRowsJob(folder, count, options);
  // The stream keeps only its last messages, to spare the disk.
  await streams.add({ name: stream, subjects: [subject], storage: StorageType.Memory, max_msgs: 10 });
  const { peakBytes } = await sinkbenchRun(job, tcpUrl, 1024, folder);
  const stored = (await streams.info(stream)).state.last_seq;
  if (stored !== count) throw new Error(`The run stored ${stored} of ${count} messages.`);
  await streams.delete(stream);
  rmSync(rows);
  return `${Math.round(peakBytes / 1e6)} MB`;
}

const cases = {
  'Each is a payload': { payload: 'large', bench: '' },
  'The same, on one `order_by` key': { payload: 'large', bench: 'order_by = subject' },
  'Only a short column is sent, on one key': { payload: 'short', bench: 'order_by = subject' },
};
console.log('| Rows of 1 MB | 300 rows | 1,000 rows | Aim |\n| --- | --- | --- | --- |');
for (const [name, options] of Object.entries(cases)) {
  const peaks = [await peakMegabytes(300, options), await peakMegabytes(1000, options)];
  console.log(`| ${name} | ${peaks.join(' | ')} | under 300 MB |`);
}

await stop();
