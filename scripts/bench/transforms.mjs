// Compares a run through a Sql transform with a plain one, and prints Markdown. docs/performance.md gives the method.
import { readFileSync, writeFileSync } from 'node:fs';
import { StorageType } from 'nats';
import { startBenchServer } from './bench-server.mjs';
import { sinkbenchRun } from './contenders.mjs';
import { stream, subject, writeFixtureJob } from './workload.mjs';

const { folder, tcpUrl, streams, stop } = await startBenchServer();

const count = 200_000;
const plain = writeFixtureJob(folder, 'json', count);
const transformed = plain.replace(/\.conf$/, '-sql.conf');
const query =
  'select id, quantity * 2 as quantity, price, paid, upper(note) as note from t where quantity > 0';
const withSource = readFileSync(plain, 'utf8').replace(/rows (\{ file [^}]*\})/, 'sources { FakeSource $1 }');
writeFileSync(transformed, `${withSource}transform { Sql { query = "${query}" } }\n`);

async function rateOf(job, expected) {
  await streams.add({ name: stream, subjects: [subject], storage: StorageType.File });
  const { elapsedMs } = await sinkbenchRun(job, tcpUrl, 1024, folder);
  const { messages } = (await streams.info(stream)).state;
  if (messages !== expected) throw new Error(`The run stored ${messages} of ${expected} messages.`);
  await streams.delete(stream);
  return (1000 * messages) / elapsedMs;
}

const rounds = [];
for (let round = 0; round < 5; round++)
  rounds.push([await rateOf(plain, count), await rateOf(transformed, count * 0.99)]);
const median = (of) => rounds.map(of).sort((a, b) => a - b)[2];
const rates = [0, 1].map((at) => Math.round(median((rates) => rates[at])).toLocaleString('en-US'));
console.log('| Plain, acks a second | Through Sql | Ratio | Aim |\n| --- | --- | --- | --- |');
console.log(
  `| ${rates.join(' | ')} | ${median(([without, through]) => through / without).toFixed(2)} | 0.85 |`,
);

await stop();
