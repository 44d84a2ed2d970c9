import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import kinesalite from 'kinesalite';
import { expect, onTestFinished } from 'vitest';
import { patiently } from './engine';
import { listen } from './outages';

/** Answers in place of Kinesis when it returns something. `pass` asks the real one. */
type Meddler = (action: string, body, pass: (body?) => Promise<object>) => unknown;

async function serve(server) {
  // A server that closes idle connections may do so just as a client takes one up again.
  server.keepAliveTimeout = 0;
  const port = await listen(server);
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${port}`;
}

/** AWS refuses a request that was signed more than five minutes from its own time. Kinesalite does not look. */
function refusalOfOldSignature({ headers }) {
  const signedAt = Date.parse(headers['x-amz-date'].replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:'));
  if (Math.abs(signedAt - Date.now()) < 300_000) return undefined;
  return { __type: 'InvalidSignatureException', message: 'Signature expired.' };
}

/** A kinesalite for the current test, behind a relay that can add what it lacks: paging, throttling and expiry. */
export async function kinesisForTest(stream: string, shards: number) {
  const url = await serve(kinesalite({ createStreamMs: 0, updateStreamMs: 0 }));
  const contentType = { 'content-type': 'application/x-amz-json-1.1' };
  const call = async (action: string, body: object) => {
    const response = await fetch(url, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: {
        ...contentType,
        'x-amz-target': `Kinesis_20131202.${action}`,
        'x-amz-date': '20310509T083015Z',
        authorization: 'AWS4-HMAC-SHA256 Credential=dummy, SignedHeaders=host, Signature=dummy',
      },
    });
    return JSON.parse((await response.text()) || '{}');
  };
  const relay = { meddle: (() => undefined) as Meddler };
  const respond = async (request, response) => {
    const action = String(request.headers['x-amz-target']).split('.')[1];
    // A bridge that is interrupted may hang up halfway through a request.
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const pass = (changed = body) => call(action, changed);
    const answer =
      refusalOfOldSignature(request) ?? (await relay.meddle(action, body, pass)) ?? (await pass());
    response.writeHead(answer.__type ? 400 : 200, contentType).end(JSON.stringify(answer));
  };
  // Kinesalite throws when its store is closed under a request, so those are waited for.
  const responses: Promise<void>[] = [];
  onTestFinished(async () => void (await Promise.all(responses)));
  const endpoint = await serve(createServer((...exchange) => responses.push(respond(...exchange))));
  const change = async (action: string, body: object) => {
    expect(await call(action, { StreamName: stream, ...body })).toEqual({});
    const status = async () =>
      (await call('DescribeStream', { StreamName: stream })).StreamDescription.StreamStatus;
    await expect.poll(status, patiently).toBe('ACTIVE');
  };
  await change('CreateStream', { ShardCount: shards });
  return {
    relay,
    change,
    /** Leaves the SDK nothing to reach but the relay. */
    env: {
      AWS_ENDPOINT_URL: endpoint,
      AWS_ENDPOINT_URL_KINESIS: undefined,
      AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: 'false',
      AWS_PROFILE: undefined,
      AWS_REGION: 'us-east-1',
      AWS_ACCESS_KEY_ID: 'dummy',
      AWS_SECRET_ACCESS_KEY: 'dummy',
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    /** Resolves to each record's `ShardId` and `SequenceNumber`. */
    async put(records: [key: string, data: string][]) {
      const Records = records.map(([PartitionKey, data]) => ({ PartitionKey, Data: btoa(data) }));
      return (await call('PutRecords', { StreamName: stream, Records })).Records;
    },
  };
}
