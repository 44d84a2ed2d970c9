import { fillQuotedVariables } from '../../hocon/resolve/quoted-variables';
import { type ReadConfig, readConfig } from '../../hocon/read';
import type { VariableUse } from '../../hocon/resolve/variables';
import type { Surroundings } from '../../hocon/surroundings';
import type { ConfigObject } from '../../hocon/value';
import type { WithinTime } from '../../pipeline/transform';
import type { Diagnostic } from '../../text/diagnostic';
import type { Bench } from '../bench';
import { optionAt } from '../catalogue/catalogue';
import { JobFindings } from '../../options/fixes';
import type { RowFiles } from '../fixture';
import type { Job } from '../job';
import { loadKeys } from './load-keys';
import { mapEntries } from '../../hocon/map-config';
import { readJob } from './read-job';
import { findSecrets, maskMessage, maskValues, secretsOfRows, type Secrets } from '../secrets/secrets';
import { unshade } from '../secrets/shade';
import type { OpenCodec } from './read-payload';

export interface JobSurroundings extends Surroundings {
  /** Without it, a job that takes rows from a file has none. */
  readonly rowFiles?: RowFiles;
  /** Reads the schema that `bench.payload` names, or throws `FailureError`. Without it, no payload is encoded. */
  readonly openCodec?: OpenCodec;
  /** Without it, a pattern may run for any time. */
  readonly withinTime?: WithinTime;
}

interface LoadedFile extends Pick<ReadConfig, 'variables'> {
  /** With variables filled in and credentials decoded, and not masked. Undefined when the text has an error. */
  readonly config: ConfigObject | undefined;
  /** As much as could be understood; undefined only without a config. */
  readonly job: Job | undefined;
  /** In text order. Any error forbids a run. Faults in single rows are not here: see `checkRows`. */
  readonly diagnostics: readonly Diagnostic[];
  readonly secrets: Secrets;
}

export interface LoadedSeaTunnelJob extends LoadedFile, Pick<ReadConfig, 'tree'> {
  readonly kind: 'seatunnel';
}

/** A Kinesis bridge config is YAML, so it has no HOCON tree to edit or complete. */
export interface LoadedBridge extends LoadedFile {
  readonly kind: 'bridge';
}

export type LoadedJob = LoadedSeaTunnelJob | LoadedBridge;

/** Other top-level keys stay as written: they count only where a section substitutes them. */
function fillSections(
  config: ConfigObject,
  { variables }: Surroundings,
  findings: JobFindings,
): ConfigObject | undefined {
  const filled = fillQuotedVariables(config, variables);
  filled.diagnostics.forEach((diagnostic) => findings.add(diagnostic));
  return (
    filled.config &&
    mapEntries(filled.config, (value, name) =>
      optionAt([name]) ? value : (config.entries.get(name)?.value ?? value),
    )
  );
}

/** A shell passes on the quotes of `-i 'name="a,b"'`, and SeaTunnel needs them there to keep the comma. */
function warnOfKeptQuotes(
  uses: readonly VariableUse[],
  { variables }: Surroundings,
  findings: JobFindings,
): void {
  for (const { name } of uses.filter(
    (use) => !use.suppliedBy && /^".*"$/s.test(variables.get(use.name) ?? ''),
  )) {
    const start = Math.max(0, findings.text.indexOf(`\${${name}`));
    const message = `The value of ${name} keeps its double quotes, as it does in SeaTunnel. They are needed only around a comma.`;
    findings.warning({ start, end: start + name.length + 2 }, 'quotes-kept', message);
  }
}

/** Each finding once, in text order, and without a secret in its words. */
export function presentable(diagnostics: readonly Diagnostic[], secrets: Secrets): Diagnostic[] {
  // Only what a message quotes is the user's text. Masking its own words would give away a password such as "token".
  const masked = (message: string): string =>
    message.replace(/"[^]*"/, (quoted) => maskMessage(quoted, secrets));
  const distinct = new Map(diagnostics.map((found) => [`${found.start} ${found.message}`, found]));
  return Array.from(distinct.values(), (found) => ({
    ...found,
    message: masked(found.message),
  })).sort((a, b) => a.start - b.start);
}

/** An expected subject is masked like the ack that it is compared with, since the history and reports keep it too. */
function withSecrets(job: Job, secrets: readonly string[]): Job {
  if (secrets.length === 0) return job;
  const { bench } = job;
  const expect = bench.expect && {
    ...bench.expect,
    rows: bench.expect.rows.map((row) => ({
      ...row,
      subject: row.subject && maskValues(row.subject, secrets),
    })),
  };
  return { ...job, secrets, bench: { ...bench, expect } };
}

/** Reads and validates a job's text. `overrides` win over its `bench` block. */
export function loadJob(
  text: string,
  surroundings: JobSurroundings,
  overrides: Partial<Bench> = {},
): LoadedSeaTunnelJob {
  const read = readConfig(text, surroundings);
  const findings = new JobFindings(read.tree, read.substitutedKeys);
  const filled = read.config && fillSections(read.config, surroundings, findings);
  const config = filled && unshade(filled, findings);
  const understood = config && readJob(loadKeys(config, findings), overrides, findings, surroundings);
  warnOfKeptQuotes(read.variables, surroundings, findings);
  const secrets = findSecrets(
    text,
    [...new Set([filled, config])].filter((form) => form !== undefined),
  );
  const job =
    understood && withSecrets({ ...understood, everySecret: secrets.values }, secretsOfRows(text, secrets));
  const diagnostics = presentable([...read.diagnostics, ...findings.all], secrets);
  return { kind: 'seatunnel', tree: read.tree, variables: read.variables, config, job, diagnostics, secrets };
}
