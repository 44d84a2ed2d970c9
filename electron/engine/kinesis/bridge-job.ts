import { existsSync } from 'node:fs';
import { Findings } from '../../../shared/hocon/findings';
import type { ConfigObject } from '../../../shared/hocon/value';
import { defaultBench, type Bench } from '../../../shared/job/bench';
import type { FileRows } from '../../../shared/job/fixture';
import type { Job, Sink, Source } from '../../../shared/job/job';
import { presentable, type LoadedBridge } from '../../../shared/job/read/load';
import { findSecrets } from '../../../shared/job/secrets/secrets';
import { readBridgeConfig, type BridgeConfig, type Route } from '../../../shared/kinesis/config';
import { firstShard, recordFields, type RecordsChoice } from '../../../shared/kinesis/record';
import { readYaml } from '../../../shared/kinesis/yaml-config';
import type { BridgeOutput } from '../../../shared/pipeline/output';
import { failureOf } from '../../../shared/run/failure';
import type { Range } from '../../../shared/text/range';
import { readContext, selectedContext, unknownKeysNote } from '../nats/contexts/read';
import { defaultUrl, targetOfContext } from '../nats/contexts/target';
import { noRecords, openRecords } from './records-file';

export interface BridgePlace {
  readonly path: string;
  readonly records?: RecordsChoice;
  /** The context that the nats command has selected must not lend its credentials to another server. */
  readonly hasOtherTarget?: boolean;
  readonly mayRead?: (path: string) => boolean;
}

const top = { start: 0, end: 0 };
/** A shard has one record in flight, which keeps its order, so this is how many shards publish at once. */
const window = 1024;

type Aim = Pick<Sink, 'target' | 'targetFailure'>;

function aimAt(name: string | undefined, at: Range, findings: Findings): Aim {
  if (name === undefined) return { target: { url: defaultUrl } };
  try {
    const read = readContext(name);
    const target = targetOfContext(read);
    const note = unknownKeysNote(read);
    if (note) findings.warning(at, 'unsupported-context', note);
    return { target };
  } catch (error) {
    // Only a warning: another target may take its place.
    const targetFailure = failureOf(error);
    findings.warning(at, targetFailure.code, `${targetFailure.message} The config needs another target.`);
    return { target: { url: '' }, targetFailure };
  }
}

function routeOf(
  { routes }: BridgeConfig,
  { file, stream }: RecordsChoice,
  findings: Findings,
): Route | undefined {
  const route =
    stream === undefined && routes.length === 1 ? routes[0] : routes.find((one) => one.stream === stream);
  if (route || routes.length === 0 || (file ?? stream) === undefined) return route;
  const names = routes.map((one) => one.stream).join(', ');
  const problem = stream === undefined ? 'has several streams' : `has no stream "${stream}"`;
  findings.error(
    top,
    'which-stream',
    `The config ${problem}. Say which the records came from (--stream): ${names}.`,
  );
  return undefined;
}

function recordsOf(
  { file, shard = firstShard }: RecordsChoice,
  route: Route | undefined,
  findings: Findings,
): FileRows {
  if (!/^[\w.-]{1,128}$/.test(shard))
    findings.error(top, 'bad-shard', `"${shard}" is no shard id. Write one such as ${firstShard}.`);
  try {
    return file === undefined || !route ? noRecords : openRecords(file, { stream: route.stream, shard });
  } catch (error) {
    const { code, message, next = '' } = failureOf(error);
    findings.error(top, code, `${message} ${next}`.trim());
    return noRecords;
  }
}

function benchOf(overrides: Partial<Bench>, findings: Findings): Bench {
  if (overrides.dlq !== undefined || overrides.orderBy !== undefined) {
    const message =
      '--dlq and --order-by do not apply: a bridge config has its own dlq, and keeps the order of a shard.';
    findings.error(top, 'bad-option', message);
  }
  return { ...defaultBench, window, ...overrides };
}

function jobOf(
  block: ConfigObject,
  bridge: Pick<BridgeOutput, 'config' | 'context' | 'records'>,
  bench: Bench,
  findings: Findings,
): Job {
  const { config, context, records } = bridge;
  const route = routeOf(config, records, findings);
  const schema = { block, fields: recordFields, hasWholeSchema: true };
  const source: Source = {
    ...schema,
    name: 'Records',
    plugin: 'Kinesis',
    table: { name: route?.stream ?? '', primaryKey: [], uniqueKey: [] },
    rows: recordsOf(records, route, findings),
  };
  const sink: Sink = {
    ...schema,
    name: 'bridge',
    inputs: [{ source, transforms: [] }],
    inputFields: recordFields,
    ...aimAt(context, config.context ?? top, findings),
    output: { kind: 'bridge', ...bridge, route },
  };
  return { sources: [source], sinks: [sink], bench };
}

/** A bridge config as a job, whose rows are the saved records. Unless others are named, those in NAME.records.json. */
export function loadBridge(
  text: string,
  { path, records = {}, hasOtherTarget, mayRead }: BridgePlace,
  overrides: Partial<Bench>,
): LoadedBridge {
  const findings = new Findings();
  const root = readYaml(text, findings);
  const bridge = root && readBridgeConfig(root, text, findings);
  const config = root?.kind === 'object' ? root : undefined;
  const beside = path.replace(/\.\w+$/, '.records.json');
  const isBesideUsed = !records.isLive && existsSync(beside) && (mayRead?.(beside) ?? true);
  const chosen = { ...records, file: records.file ?? (isBesideUsed ? beside : undefined) };
  const context = bridge?.context?.name ?? (hasOtherTarget ? undefined : selectedContext());
  const job =
    config &&
    bridge &&
    jobOf(config, { config: bridge, context, records: chosen }, benchOf(overrides, findings), findings);
  const secrets = findSecrets('', config ? [config] : []);
  const diagnostics = presentable(findings.all, secrets);
  return { kind: 'bridge', variables: [], config, job, diagnostics, secrets };
}
