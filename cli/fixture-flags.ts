import { Option } from 'commander';
import { resolve } from 'node:path';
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
  new Option('--rows <file>', 'A CSV, TSV, JSON, JSON Lines or xlsx file, or saved Kinesis records.'),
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
