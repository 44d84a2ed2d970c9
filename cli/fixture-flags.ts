import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { resolve } from 'node:path';
import type { Bench } from '../shared/job/bench';
import { fixtureSettingOptions } from '../shared/job/catalogue/fixture';
import type { FixtureSettings } from '../shared/job/fixture';
import { expectedOf, parseScalar } from '../shared/options/option-value';
import { FailureError } from '../shared/run/failure';

const settingFlags = fixtureSettingOptions.map((key) => {
  const value = key.values?.join('|') ?? (key.type === 'integer' ? 'n' : 'text');
  const name = `--${key.name.replaceAll('_', '-')}`;
  return { key, option: new Option(key.type === 'boolean' ? name : `${name} <${value}>`, key.meaning) };
});

export const fixtureOptions = [
  new Option(
    '--source <[name=]file>',
    'A CSV, JSON or xlsx file that stands in for a source. The transforms run on it. Repeatable.',
  )
    .argParser((value, earlier: string[] = []) => [...earlier, value])
    .conflicts('rows'),
  new Option('--rows <file>', 'Such a file that feeds the sinks directly, or saved Kinesis records.'),
  ...settingFlags.map(({ option }) => option),
].map((option) =>
  option.helpGroup('Rows from a file, in place of the sources. What is not set is detected:'),
);

/** Undefined when no flag speaks of a fixture. */
export function fixtureSettingsOf(flags: Readonly<Record<string, unknown>>): FixtureSettings | undefined {
  const settings: Record<string, unknown> =
    typeof flags.rows === 'string' ? { file: resolve(flags.rows) } : {};
  for (const { key, option } of settingFlags) {
    const given = flags[option.attributeName()];
    if (given === undefined) continue;
    const value = parseScalar(key, String(given));
    if (value === undefined) {
      const message = `${option.long} must be ${expectedOf(key)}, not "${String(given)}".`;
      throw new FailureError({ code: 'bad-option', message });
    }
    settings[option.attributeName()] = value;
  }
  return Object.keys(settings).length > 0 ? settings : undefined;
}

/** The files of `--source` by the name of their source, which is empty where it was left out. */
export function sourceFixturesOf({ source }: Readonly<Record<string, unknown>>): Bench['sources'] {
  if (!Array.isArray(source)) return undefined;
  const pairs = source.map((given: string) => {
    // A path may hold an equals sign, as the folders of partitions do.
    const [, name = '', file = given] = (!existsSync(given) && /^([^=]*)=(.*)$/s.exec(given)) || [];
    return [name, { file: resolve(file) }] as const;
  });
  const repeated = pairs.find(([name], at) => pairs.findIndex(([other]) => other === name) < at);
  if (!repeated) return Object.fromEntries(pairs);
  throw new FailureError({
    code: 'usage',
    message: '--source gives two files for one source.',
    next: 'Write --source NAME=FILE for each source.',
  });
}
