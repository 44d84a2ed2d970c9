import { block, type PlainEntry, type PlainObject, word } from '../hocon/write/plain';
import { fixtureSettingOptions } from '../job/catalogue/fixture';
import type { FixtureSettings, SourceFixtureSettings } from '../job/fixture';
import { camelCase } from '../options/option-value';
import { plainFields } from './table';

/** What goes without saying. Counts of rows are left to be detected, since they change with the file's next export. */
function worthWriting(detected: FixtureSettings): FixtureSettings {
  const { encoding, delimiter, sheet, headerLine, decimalMark, dateOrder, bytes, kindColumn, fieldsFrom } =
    detected;
  return {
    encoding: encoding === 'utf-8' ? undefined : encoding,
    headerLine: headerLine === 1 ? undefined : headerLine,
    decimalMark: decimalMark === 'point' && delimiter !== ';' ? undefined : decimalMark,
    ...{ delimiter, sheet, dateOrder, bytes, kindColumn, fieldsFrom },
  };
}

/** The block of `bench.rows` or `bench.sources` for a file, with what the user set and what was detected. */
export function plainFixture(
  file: string,
  given: SourceFixtureSettings,
  detected: FixtureSettings,
): PlainObject {
  const settings = new Map(
    [worthWriting(detected), given]
      .flatMap((some) => Object.entries(some))
      .filter(([, value]) => value !== undefined),
  );
  const scalars = fixtureSettingOptions.flatMap(({ name, type }): PlainEntry[] => {
    const value: unknown = settings.get(camelCase(name));
    if (typeof value === 'number') return [[name, { kind: 'number', text: String(value) }]];
    if (typeof value === 'string') return [[name, type === 'enum' ? word(value) : value]];
    return value === true ? [[name, true]] : [];
  });
  const types: PlainEntry[] = given.types?.length ? [['types', plainFields(given.types)]] : [];
  const table: PlainEntry[] = given.table === undefined ? [] : [['table', given.table]];
  return block(['file', file], ...table, ...scalars, ...types);
}
