import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { configToJson } from '../../../shared/hocon/to-json';
import { type Job, type Source, sourcesOf } from '../../../shared/job/job';
import { sendsRowKind } from '../../../shared/pipeline/output';
import type { ResentRows, Ack } from '../../../shared/run/ack';
import { type Failure } from '../../../shared/run/failure';
import { resendWarningOf } from '../../../shared/run/run-warnings';
import type { Feed } from '../sources/feed';
import { summarizeLedger, type LedgerSummary } from '../ledger/ledger-summary';
import { Ledger } from '../ledger/ledger';
import { sourceRows } from '../sources/sink-rows';
import { checkResend, resendFilter } from './resend';
import { checkStillStored } from './still-stored';

function describeRows({ rows, block, fixture }: Source): unknown {
  if (rows.kind === 'inline') return [rows.copies, rows.items.map((item) => configToJson(item))];
  if (rows.kind === 'file') return fixture ? { ...fixture.settings, file: undefined } : configToJson(block);
  return rows.kind === 'generated' ? [rows.count, configToJson(block)] : rows;
}

/**
 * A digest of whatever decides a job's messages, fixture files included. Comments, credentials and the options that only
 * steer the publisher are left out, so that `retries` can be raised for the second try.
 */
export async function fingerprintOf({ sinks, bench, codec }: Job): Promise<string> {
  const sources = [...new Set(sinks.flatMap(sourcesOf))];
  const rules = sinks.map(({ name, inputs, fields, output }) => [
    [name, inputs.map(({ source }) => source.name), fields],
    // Stored ledgers hold digests of this very form, in which a bridge config counts as native.
    [output.kind === 'json' ? 'json' : 'native', output.subject, output.mapping ?? {}, sendsRowKind(output)],
  ]);
  const description = [
    rules,
    sources.map(describeRows),
    bench.repeat,
    bench.columns,
    bench.dlq,
    bench.orderBy,
    // A job without transforms adds nothing here, so it keeps the digest that earlier releases stored.
    ...sinks.flatMap(({ inputs }) =>
      inputs.flatMap(({ source, transforms }) =>
        transforms.map(({ block }) => [source.table, configToJson(block)]),
      ),
    ),
    ...sinks.flatMap(({ output }) =>
      output.kind === 'bridge' ? [output.records.stream, output.records.shard] : [],
    ),
    ...(codec ? [bench.payload?.format, codec.name, codec.schemaTexts] : []),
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

export const jobChanged: Failure = {
  code: 'job-changed',
  message: 'The job or its fixture has changed since the run began, so it cannot be resumed.',
  next: 'Undo the change, or run the job from its start.',
};

/** What a run needs to go on from its ledger, apart from the ledger. */
export interface Resumption extends Pick<LedgerSummary, 'streams' | 'mayBeStoredTwice'> {
  /** For each stream that could not be checked, a sentence that says why. */
  readonly unchecked: readonly string[];
  /** Says how many rows may be stored twice by going on, if any may. */
  readonly resendWarning?: string;
  /** From this time, in milliseconds since 1970, a stream may have forgotten the id of a row that is in doubt. */
  readonly idsForgottenAt: number;
}

/** The server's default, which is assumed of a stream that was not seen. */
const usualDuplicateWindowMs = 120_000;

/** Opens a ledger to go on with it. Throws `FailureError` when it is damaged, or its rows are not on this server. */
export async function reopenLedger(
  directory: string,
  feeds: readonly Feed[],
  {
    signal,
    resend,
    isSameJob = true,
  }: { signal?: AbortSignal; resend?: ResentRows; isSameJob?: boolean } = {},
): Promise<{ resumed: Ledger; resumption: Resumption; isResent?: (earlier: Ack) => boolean }> {
  const ledger = await Ledger.open(directory, 'append');
  try {
    if (resend) await checkResend(ledger, feeds, resend, isSameJob);
    const summary = await summarizeLedger(ledger, feeds);
    const { streams, mayBeStoredTwice } = summary;
    const unchecked: string[] = [];
    for (const feed of feeds) {
      const own = streams.filter(({ sink }) => sink === feed.sink);
      unchecked.push(...(await checkStillStored(ledger, feed, own, signal)));
    }
    const windows = streams.map(
      (stream) => ledger.noteOf(stream.sink, stream)?.seen?.duplicateWindowMs ?? usualDuplicateWindowMs,
    );
    const shortestWindow = windows.length > 0 ? Math.min(...windows) : usualDuplicateWindowMs;
    const idsForgottenAt = (ledger.header.replay?.clock ?? 0) + shortestWindow;
    const areIdsForgotten = Date.now() > idsForgottenAt;
    const atRisk = areIdsForgotten ? summary.inDoubt : summary.inDoubtWithoutId;
    return {
      resumed: ledger,
      isResent: resend && resendFilter(resend),
      resumption: {
        streams,
        mayBeStoredTwice,
        unchecked: [...new Set(unchecked)],
        resendWarning: resend && resend !== 'unknown' ? undefined : resendWarningOf(atRisk, areIdsForgotten),
        idsForgottenAt,
      },
    };
  } catch (error) {
    ledger.close();
    throw error;
  }
}
