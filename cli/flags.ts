import { Command, Option } from 'commander';
import { parseVariables } from '../shared/hocon/resolve/variables';
import type { Bench } from '../shared/job/bench';
import { scalarBenchOptions } from '../shared/job/catalogue/bench';
import { benchOverride } from '../shared/job/read/read-bench';
import { firstShard, type RecordsChoice } from '../shared/kinesis/record';
import { FailureError } from '../shared/run/failure';
import { fixtureOptions, fixtureSettingsOf, sourceFixturesOf } from './fixture-flags';

export interface OutputFlags {
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export interface TargetFlags {
  readonly sandbox?: boolean;
  readonly url?: string;
  readonly context?: string;
}

/** The flags that every command on a job takes. The bench flags are among them, by their keys in camel case. */
export interface JobFlags extends OutputFlags, TargetFlags, Omit<RecordsChoice, 'file'> {
  readonly variable?: readonly string[];
  readonly [benchFlag: string]: unknown;
}

export const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

const benchFlags = scalarBenchOptions.map((key) => {
  const value = key.values?.join('|') ?? { integer: 'n', string: 'subject' }[key.type as string] ?? key.type;
  const meaning = `${key.meaning}${key.default === undefined ? '' : ` Default: ${key.default}.`}`;
  const option = new Option(`--${key.name.replaceAll('_', '-')} <${value}>`, meaning);
  return { key: key.name, option: option.helpGroup("Bench options, which win over the job's own:") };
});

export function outputOptions(): Option[] {
  return [
    new Option('--json', 'Print one JSON object a line.'),
    new Option('-q, --quiet', 'Print the summary only.'),
  ];
}

export function targetOptions(): Option[] {
  const options = [
    new Option('--sandbox', 'A private nats-server that lasts for one job.'),
    new Option('--url <url>', "A server's URL. A job's credentials still apply."),
    new Option('--context <name>', 'A context of the nats command, with its own credentials.'),
  ];
  const names = options.map((option) => option.attributeName());
  return options.map((option) =>
    option
      .conflicts(names.filter((name) => name !== option.attributeName()))
      .helpGroup("Target, in place of the job's url:"),
  );
}

const recordOptions = [
  new Option('--stream <name>', "The Kinesis stream. Default: the config's only one."),
  new Option('--shard <id>', `Default: ${firstShard}.`),
].map((option) => option.helpGroup('For a bridge config, where the records in --rows came from:'));

export const commonGroup = 'Common options:';

/** A command on a job. One that stays offline takes the target flags too, so that the same arguments suit all. */
export function jobCommand(
  name: string,
  network: 'offline' | 'connects',
  own: readonly Option[] = [],
): Command {
  const variable = new Option(
    '-i, --variable <name=value>',
    'Give a variable a value. Repeatable.',
  ).argParser(repeated);
  const targets = targetOptions().map((option) => option.hideHelp(network === 'offline'));
  const options = [
    ...targets,
    ...[variable, ...outputOptions()].map((option) => option.helpGroup(commonGroup)),
    ...own,
    ...benchFlags.map(({ option }) => option),
    ...fixtureOptions,
    ...recordOptions,
  ];
  return options.reduce((command, option) => command.addOption(option), new Command(name));
}

export function variablesOf(flags: JobFlags): Map<string, string> {
  return parseVariables(flags.variable ?? []);
}

export function overridesOf(flags: JobFlags): Partial<Bench> {
  const rows = fixtureSettingsOf(flags);
  const sources = sourceFixturesOf(flags);
  const overrides: Partial<Bench> = { ...(rows && { rows }), ...(sources && { sources }) };
  for (const { key, option } of benchFlags) {
    const text = flags[option.attributeName()];
    try {
      if (typeof text === 'string') Object.assign(overrides, benchOverride(key, text));
    } catch (error) {
      if (!(error instanceof FailureError)) throw error;
      throw new FailureError({ ...error.failure, message: `${option.long}: ${error.message}` });
    }
  }
  return overrides;
}
