// Times a run of one row on a sandbox of one node and of three, from start to exit, and prints Markdown.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtCommand, timed } from './contenders.mjs';

const folder = mkdtempSync(join(tmpdir(), 'sinkbench-bench-'));
const job = join(folder, 'job.conf');
console.log('| Nodes | Median | Fastest to slowest | Aim |\n| --- | --- | --- | --- |');
for (const nodes of [1, 3]) {
  writeFileSync(
    job,
    `source { FakeSource { schema { fields { n = int } }, row.num = 1 } }
sink { NatsJetStream { url = "nats://127.0.0.1:4222", subject = orders } }
bench { sandbox { nodes = ${nodes}, streams { ORDERS { subjects = [orders], num_replicas = ${nodes} } } } }`,
  );
  const times = [];
  while (times.length < 5)
    times.push((await timed(process.execPath, [builtCommand, 'run', job, '--sandbox'])).wallMs);
  const sorted = times.sort((a, b) => a - b).map((ms) => (ms / 1000).toFixed(1));
  console.log(
    `| ${nodes} | ${sorted[2]} s | ${sorted[0]} to ${sorted[4]} s | ${nodes === 3 ? 'under 8 s' : ''} |`,
  );
}
rmSync(folder, { recursive: true });
