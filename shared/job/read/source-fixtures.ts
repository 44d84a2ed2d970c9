import { valueAt, scalarText, membersOf } from '../../hocon/lookup';
import type { Block } from '../../options/block';
import { type ConfigValue } from '../../hocon/value';
import { tablePathOf } from '../../schema/source-table';
import type { QuickFix } from '../../text/diagnostic';
import { nearestName } from '../../text/spelling';
import type { Bench } from '../bench';
import {
  type SourceFixtureSettings,
  type FixtureSettings,
  type RowFiles,
  reportFileFindings,
  unplacedDiagnostic,
} from '../fixture';
import type { Source } from '../job';
import type { Plugin } from './plugins';
import { withFlags, writtenMapping } from './read-fixture';
import { mappedFields } from './read-mapping';
import { readTable } from './read-schema';
import { declaredTables } from './read-source';

// `bench.sources` and `--source`: a fixture stands in for one source, of whatever plugin, and the transforms run on it.

export const sourceNameOf = ({ output, name }: Plugin): string => output ?? name;

/** The tables that a source's options name, in the words of the CDC, JDBC, Kafka and MongoDB connectors. */
function namedTables(options: ConfigValue): string[] {
  const at = (...path: string[]): ConfigValue | undefined => valueAt(options, path);
  const text = (...path: string[]): string | undefined => scalarText(at(...path));
  const nested = ['table_list', 'tables_configs'].flatMap((key) => membersOf(at(key))).flatMap(namedTables);
  const listed = ['table-names', 'collection']
    .flatMap((key) => membersOf(at(key)))
    .flatMap((item) => scalarText(item) ?? []);
  const bare = text('table') ?? text('table-name') ?? text('table_name') ?? text('collection');
  const database = bare?.includes('.') ? undefined : (text('database') ?? text('database-name'));
  const single =
    text('schema', 'table') ??
    text('table_path') ??
    (bare && [database, bare].filter(Boolean).join('.')) ??
    text('topic');
  return nested.length + listed.length > 0 ? [...nested, ...listed] : single === undefined ? [] : [single];
}

interface Chosen {
  readonly settings: SourceFixtureSettings;
  /** Its block in `bench.sources`, unless the file comes from a flag. */
  readonly block?: Block;
}

/** The fixture for each source that has one. Flags win over the job, and `shared` holds those for every fixture. */
export function chooseFixtures(
  root: Block,
  plugins: readonly Plugin[],
  own: Bench['sources'],
  flags: Bench['sources'],
  shared: FixtureSettings | undefined,
  files: RowFiles | undefined,
): Map<Plugin, Chosen> {
  const blocks = root.block('bench')?.block('sources');
  const names = plugins.map(sourceNameOf);
  const chosen = new Map<Plugin, Chosen>();
  const choose = (name: string, given: SourceFixtureSettings, block: Block | undefined): void => {
    const plugin = name === '' && plugins.length === 1 ? plugins[0] : plugins[names.indexOf(name)];
    const earlier = plugin && chosen.get(plugin)?.settings;
    const settings = {
      ...withFlags(earlier ?? {}, { ...given, ...shared }, files),
      table: given.table ?? earlier?.table,
    };
    if (plugin && settings.file) return void chosen.set(plugin, { settings, block });
    const listed = `The job's sources are ${names.join(', ') || 'none'}.`;
    const message = plugin
      ? 'The fixture needs its file.'
      : name === ''
        ? `Say which source the file is for, as --source NAME=FILE. ${listed}`
        : `The job has no source "${name}". ${listed}`;
    root.findings.error(
      block?.at ?? root.at,
      plugin ? 'missing-option' : 'unknown-source',
      message,
      block && root.findings.fixes.respell(block.at, name, nearestName(name, names)),
    );
  };
  for (const [name, settings] of Object.entries(own ?? {})) choose(name, settings, blocks?.block(name));
  for (const [name, settings] of Object.entries(flags ?? {})) choose(name, settings, undefined);
  return chosen;
}

/** `sinks` are those that read the source directly, whose mapping gives types to inferred fields. */
export function fixtureSource(
  plugin: Plugin,
  { settings, block }: Chosen,
  sinks: readonly Plugin[],
  files: RowFiles | undefined,
): Source {
  const { findings } = plugin.block;
  const { table: given, ...fileSettings } = settings;
  const tables = namedTables(plugin.block.object);
  const path = given ?? tables[0];
  if (given === undefined && tables.length > 1) {
    const message = `The source names ${tables.length} tables, and the fixture is taken to be "${path}". Set table in bench.sources to choose.`;
    findings.warning(block?.at ?? plugin.block.at, 'table-assumed', message);
  }
  const declaredAll = declaredTables(plugin);
  const declared = declaredAll.find(({ table }) => tablePathOf(table) === path) ?? declaredAll[0];
  const fields = settings.fieldsFrom !== 'file' && declared?.fields.length ? declared.fields : undefined;
  const mapped = fields ? [] : sinks.flatMap((sink) => mappedFields(writtenMapping(sink)));
  const fixture = files?.openFixture({ settings: fileSettings, fields, mapped });
  if (block) reportFileFindings(fixture?.findings ?? [], block, 'file');
  else for (const found of fixture?.findings ?? []) findings.add(unplacedDiagnostic(found, settings.file));
  const name = sourceNameOf(plugin);
  const { primaryKey = [], uniqueKey = [] } = declared?.table ?? {};
  return {
    name,
    plugin: plugin.name,
    block: declared?.block ?? plugin.block.object,
    fields: fields ?? fixture?.fields ?? [],
    hasWholeSchema: fields ? declared?.hasWholeSchema === true : fixture?.rows !== undefined,
    table:
      declared && tablePathOf(declared.table) === path
        ? declared.table
        : { ...readTable(undefined, plugin.output, path), primaryKey, uniqueKey },
    rows: fixture?.rows ?? { kind: 'unsupported' },
    fixture: fixture && { ...fixture.layout, key: ['sources', name] },
  };
}

export function addFixtureFix(plugin: Plugin): QuickFix {
  const name = sourceNameOf(plugin);
  const file = `${namedTables(plugin.block.object)[0]?.split('.').at(-1) ?? name}.csv`.replace(
    /[^\w.-]/g,
    '_',
  );
  return plugin.block.findings.fixes.add(`Read its rows from ${file}`, ['bench', 'sources', name], {
    kind: 'object',
    entries: [['file', file]],
  });
}
