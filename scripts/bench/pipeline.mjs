// Compares runs through a Sql transform and with typed payloads with a plain one, and prints Markdown.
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

const fields = { id: 'string', quantity: 'int', price: 'double', paid: 'boolean', note: 'string' };
const schemas = {
  protobuf:
    'syntax = "proto3"; message Order { string id = 1; int32 quantity = 2; double price = 3; bool paid = 4; string note = 5; }',
  avro: JSON.stringify({
    type: 'record',
    name: 'Order',
    fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
  }),
  msgpack: undefined,
  json: JSON.stringify({
    required: Object.keys(fields),
    properties: { id: { type: 'string' }, quantity: { type: 'integer', minimum: 0 } },
  }),
};

function typedJob(format, schema) {
  const path = plain.replace(/\.conf$/, `-${format}.conf`);
  if (schema) writeFileSync(`${path}.schema`, schema);
  const settings = `format = ${format}${schema ? `, schema = ${JSON.stringify(`${path}.schema`)}` : ''}`;
  writeFileSync(path, `${readFileSync(plain, 'utf8')}bench { payload { ${settings} } }\n`);
  return path;
}

const runs = [
  { name: 'Plain JSON', job: plain, stored: count, aim: '' },
  { name: 'Through Sql', job: transformed, stored: count * 0.99, aim: '0.85x' },
  ...Object.entries(schemas).map(([format, schema]) => ({
    name: `Payload format ${format}`,
    job: typedJob(format, schema),
    stored: count,
    aim: '0.6x',
  })),
];
/** @type {number[][]} */
const rates = runs.map(() => []);
for (let round = 0; round < 5; round++)
  for (const [at, { job, stored }] of runs.entries()) rates[at].push(await rateOf(job, stored));
const medians = rates.map((each) => each.sort((a, b) => a - b)[2]);
console.log('| Run | Acks a second | Against plain | Aim |\n| --- | --- | --- | --- |');
for (const [at, { name, aim }] of runs.entries())
  console.log(
    `| ${name} | ${Math.round(medians[at]).toLocaleString('en')} | ${(medians[at] / medians[0]).toFixed(2)}x | ${aim} |`,
  );
await stop();
