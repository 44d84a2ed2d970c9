// The messages that every contender sends, and the jobs and fixtures that make Sinkbench send them.
import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';

export const stream = 'BENCH';
export const subject = 'bench.orders';
export const payloadBytes = 128;

export const idOf = (row) => `order-${row}`;

const textOf = (row, length) => `Order ${row} was placed at the web shop`.padEnd(length, '.');

const formats = {
  native: {
    fields: 'subject = string, id = string, data = bytes',
    header: 'subject,id,data',
    line: (row) => `${subject},${idOf(row)},${btoa(textOf(row, payloadBytes))}`,
    sink: 'format = native, include_row_kind_header = false, native_format_fields { subject = subject, id = id, data = data }',
  },
  // Its JSON comes to about the same size. This mode sends no ids.
  json: {
    fields: 'id = string, quantity = int, price = double, paid = boolean, note = string',
    header: 'id,quantity,price,paid,note',
    line: (row) =>
      `${idOf(row)},${row % 100},${(row % 9000) / 4 + 0.125},${row % 2 === 0},${textOf(row, 54)}`,
    sink: `format = json, subject = "${subject}"`,
  },
};

function jobText({ fields, sink }, rows, rest) {
  return `source { FakeSource { schema { fields { ${fields} } }, rows = [\n${rows}] } }
sink { NatsJetStream { url = "nats://127.0.0.1:4222", ${sink} } }
${rest}\n`;
}

/** Writes a CSV file of `count` rows and a job that reads it, and returns the job's path. */
export function writeFixtureJob(folder, format, count) {
  const { header, line } = formats[format];
  const name = `${format}-${count}`;
  const file = openSync(join(folder, `${name}.csv`), 'w');
  let text = `${header}\n`;
  for (let row = 1; row <= count; row++) {
    text += `${line(row)}\n`;
    if (row % 10_000 !== 0 && row < count) continue;
    writeSync(file, text);
    text = '';
  }
  closeSync(file);
  const path = join(folder, `${name}.conf`);
  writeFileSync(path, jobText(formats[format], '', `bench { rows { file = "${name}.csv" } }`));
  return path;
}

/** Writes a CSV file whose rows each have their own subject under `prefix`, and returns the path of a job that reads it. */
export function writeSubjectsJob(folder, prefix, count) {
  const lines = Array.from({ length: count }, (_, row) =>
    formats.native.line(row).replace(subject, `${prefix}.${row}`),
  );
  writeFileSync(join(folder, `${prefix}.csv`), [formats.native.header, ...lines].join('\n'));
  const path = join(folder, `${prefix}.conf`);
  writeFileSync(path, jobText(formats.native, '', `bench { rows { file = "${prefix}.csv" } }`));
  return path;
}

/** Writes a CSV file of rows of 1 MB, and a job that sends the column `payload`. Returns the paths of both. */
export function writeLargeRowsJob(folder, count, { payload, bench }) {
  const [job, rows] = [join(folder, 'large.conf'), join(folder, 'large.csv')];
  const file = openSync(rows, 'w');
  writeSync(file, 'subject,id,short,large\n');
  for (let row = 1; row <= count; row++)
    writeSync(file, `${subject},large-${idOf(row)},paid,${textOf(row, 1e6)}\n`);
  closeSync(file);
  const format = {
    fields: 'subject = string, id = string, short = bytes, large = bytes',
    sink: `format = native, native_format_fields { subject = subject, id = id, data = ${payload} }`,
  };
  const rest = `bench { rows { file = "large.csv", bytes = text }\n${bench} }`;
  writeFileSync(job, jobText(format, '', rest));
  return { job, rows };
}

/** Writes a job with inline rows that is at least `bytes` long, and returns its path. */
export function writeInlineJob(folder, bytes) {
  let rows = '';
  for (let row = 1; rows.length < bytes; row++) {
    rows += `  { kind = INSERT, fields = ["${idOf(row)}", ${row % 100}, ${row}.25, true, "${textOf(row, 54)}"] }\n`;
  }
  const path = join(folder, `inline-${bytes}.conf`);
  writeFileSync(path, jobText(formats.json, rows, ''));
  return path;
}
