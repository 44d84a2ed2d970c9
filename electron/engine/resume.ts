import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { configToJson } from '../../shared/hocon/to-json';
import type { Job, Source } from '../../shared/job/job';
import type { Ack } from '../../shared/run/ack';
import { FailureError } from '../../shared/run/failure';
import type { Feed } from './feed';
import { Ledger } from './ledger/ledger';
import { readRunHeader, type Replay } from './ledger/run-header';
import { isMissingStream } from './nats/api-failure';
import { connect } from './nats/connection';
import { sourceRows } from './sources/sink-rows';

function refusal(code: string, message: string): FailureError {
  return new FailureError({ code, message, next: 'Undo the change, or run the job from its start.' });
}

function describeRows({ rows, block, fixture }: Source): unknown {
  if (rows.kind === 'inline') return [rows.copies, rows.items.map((item) => configToJson(item))];
  if (rows.kind === 'file') return fixture ? { ...fixture.settings, file: undefined } : configToJson(block);
  return rows.kind === 'generated' ? [rows.count, configToJson(block)] : rows;
}

/**
 * A digest of whatever decides a job's messages, fixture files included. Comments, credentials and the options that only
 * steer the publisher are left out, so that `retries` can be raised for the second try.
 */
export async function fingerprintOf({ sinks, bench, bridge }: Job): Promise<string> {
  const sources = [...new Set(sinks.flatMap((sink) => sink.inputs))];
  const rules = sinks.map(({ name, inputs, fields, format, subject, mapping, includeRowKindHeader }) => [
    [name, inputs.map((input) => input.name), fields],
    [format, subject, mapping, includeRowKindHeader],
  ]);
  const description = [
    rules,
    sources.map(describeRows),
    bench.repeat,
    bench.columns,
    bench.dlq,
    bench.orderBy,
    ...(bridge ? [bridge.records.stream, bridge.records.shard] : []),
  ];
  const hash = createHash('sha256');
  hash.update(
    JSON.stringify(description, (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value)),
  );
  for (const path of sources.flatMap(
    (source) => sourceRows(source, { clock: new Date(0), seed: 0 }).files ?? [],
  )) {
    try {
      // A pipe can be read only once.
      if (!statSync(path).isFile()) continue;
      for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 18 })) hash.update(chunk);
    } catch {
      // The run says what is wrong with the file when it comes to read it.
      hash.update('unreadable');
    }
  }
  return hash.digest('hex');
}

/** The id, seed and clock of the run kept in `directory`, unless the job is no longer the one that it ran. */
export function replayOf(directory: string, fingerprint: string | undefined): Replay & { id: string } {
  const { id, replay } = readRunHeader(directory);
  if (replay && replay.fingerprint === fingerprint) return { ...replay, id };
  throw refusal(
    'job-changed',
    'The job or its fixture has changed since the run began, so it cannot be resumed.',
  );
}

/** Opens a journal to go on with it. */
export async function reopenJournal(
  directory: string,
  feeds: readonly Feed[],
  signal?: AbortSignal,
): Promise<Ledger> {
  const ledger = await Ledger.open(directory, 'append');
  try {
    for (const feed of feeds) await checkStillStored(feed, ledger.lastConfirmed(feed.sink), signal);
    return ledger;
  } catch (error) {
    ledger.close();
    throw error;
  }
}

/** On another server, or one that lost its stream, a resumed run would skip rows that are not there. */
async function checkStillStored({ target }: Feed, ack: Ack | undefined, signal?: AbortSignal): Promise<void> {
  if (!ack?.stream || !ack.seq) return;
  const connection = await connect(target, signal).catch(() => undefined);
  const lastSeq = await connection?.api<{ state: { last_seq: number } }>(`STREAM.INFO.${ack.stream}`).then(
    ({ state }) => state.last_seq,
    // Only a clear "no" counts: the account may not be allowed to ask.
    (error: unknown) => (isMissingStream(error) ? 0 : undefined),
  );
  await connection?.close();
  if (lastSeq === undefined || lastSeq >= ack.seq) return;
  throw refusal(
    'target-changed',
    `Row ${ack.row} was stored as ${ack.stream} #${ack.seq}, which ${connection?.facts.url} has never held, so the run cannot be resumed there.`,
  );
}
