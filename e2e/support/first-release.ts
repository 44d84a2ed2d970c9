import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'nats';
import { unhurried } from './streams';

export const firstRelease = join(import.meta.dirname, '../first-release');

/** Gives ORDERS what that release had stored when its run of `orders.conf` was cut short. */
export async function storeFirstRows(url: string, count: number) {
  const client = await connect({ servers: url, reconnect: false });
  const lines = readFileSync(join(firstRelease, 'messages.jsonl'), 'utf8').split('\n', count);
  for (const { subject, id, headers, data } of lines.map((line) => JSON.parse(line))) {
    // The client's own header writer puts a space after each colon, which the sink does not.
    const fields = Object.entries({ 'Nats-Msg-Id': id, ...headers }).map(
      ([key, value]) => `${key}:${value}\r\n`,
    );
    const encode = () => Buffer.from(`NATS/1.0\r\n${fields.join('')}\r\n`);
    await client.request(subject, Buffer.from(data, 'base64'), { ...unhurried, headers: { encode } });
  }
  await client.close();
}
