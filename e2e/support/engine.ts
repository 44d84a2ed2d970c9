import { join } from 'node:path';
import { connect } from 'nats';
import { expect, onTestFinished } from 'vitest';
import type { Feed } from '../../electron/engine/sources/feed';
import { startRun, type Run, type RunPlan } from '../../electron/engine/run/run';
import { defaultBench, type RunOptions } from '../../shared/job/bench';
import type { Message, Outgoing } from '../../shared/message/message';
import type { Target } from '../../shared/run/target';
import { startNatsServer, type TestServerSettings } from './nats-server';
import { scratchFolder } from './scratch-folder';
import { addStream } from './streams';

export const patiently = { timeout: 40_000, interval: 10 };

/** A server that lasts for the current test. */
export async function serverForTest(settings?: TestServerSettings) {
  const server = await startNatsServer(settings);
  onTestFinished(() => server.stop());
  return server;
}

/** An independent client that lasts for the current test. */
export async function clientForTest(url: string, login = {}) {
  const client = await connect({ servers: url, reconnect: false, ...login });
  onTestFinished(() => client.close());
  return client;
}

export async function ordersServer(settings?: TestServerSettings) {
  const server = await serverForTest(settings);
  return { server, url: server.tcpUrl, streams: await addStream(server.tcpUrl) };
}

/** Rows on `orders.new`, each with its number as payload and in its id. */
export function orders(count: number, change: (row: number) => Partial<Message> = () => ({})): Outgoing[] {
  return Array.from({ length: count }, (_, index) => {
    const row = index + 1;
    const message = { subject: 'orders.new', id: `m-${row}`, headers: [], data: Buffer.from(`${row}`) };
    return { row, message: { ...message, ...change(row) } };
  });
}

export function feedOf(target: Target | string, rows: readonly Outgoing[], sink = 'sink'): Feed {
  return {
    sink,
    target: typeof target === 'string' ? { url: target } : target,
    totalRows: rows.length,
    async *batches() {
      for (let start = 0; start < rows.length; start += 100) yield rows.slice(start, start + 100);
    },
  };
}

export function runOf(feeds: Feed | Feed[], options: Partial<RunOptions> = {}, plan: Partial<RunPlan> = {}) {
  const run = startRun({
    id: 'test-run',
    feeds: [feeds].flat(),
    options: { ...defaultBench, ...options },
    directory: join(scratchFolder(), 'run'),
    ...plan,
  });
  onTestFinished(async () => {
    run.stop();
    await run.ended;
    run.ledger.close();
  });
  return run;
}

export async function resultOf(run: Run) {
  return { ...(await run.ended), acks: [...run.ledger.acks()] };
}

export function publish(...parameters: Parameters<typeof runOf>) {
  return resultOf(runOf(...parameters));
}

export function untilStored(run: Run, count: number) {
  return expect.poll(() => run.progress().totals.stored, patiently).toBeGreaterThanOrEqual(count);
}
