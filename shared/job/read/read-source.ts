import type { Block } from '../../options/block';
import { optionIn } from '../../options/option';
import { tablePathOf } from '../../schema/source-table';
import { fakeSource, numberKinds } from '../catalogue/fake-source';
import { localFile } from '../catalogue/local-file';
import type { RowFiles } from '../fixture';
import type { Source, SourceRows } from '../job';
import type { Plugin } from './plugins';
import { readGenerator } from './read-generator';
import { readLocalFile } from './read-local-file';
import { readSchema, readTable, type Schema } from './read-schema';

/** How many splits each reader makes: it cuts `row.num` into equal parts, rounded up. */
function splitsOf(table: Block): number {
  const rowCount = table.number('row.num') ?? 0;
  return rowCount && Math.ceil(rowCount / Math.ceil(rowCount / (table.number('split.num') ?? 1)));
}

function readRows(table: Block, schema: Schema, parallel: Block | undefined): SourceRows {
  const readers = parallel?.number('parallelism') ?? 1;
  const items = table.list('rows');
  if (!items)
    return {
      kind: 'generated',
      count: readers * (table.number('row.num') ?? 0),
      generator: readGenerator(table, schema),
    };
  for (const kind of [...numberKinds, 'string']) {
    if (table.text(`${kind}.fake.mode`) === 'template' && !table.entry(`${kind}.template`))
      table.findings.warning(
        table.rangeOf(`${kind}.fake.mode`),
        'refused-by-seatunnel',
        `SeaTunnel refuses the job, because this needs ${kind}.template even beside listed rows.`,
      );
  }
  const copies = readers * splitsOf(table);
  if (copies === 0) {
    table.findings.warning(
      table.rangeOf('row.num'),
      'rows-not-sent',
      'With row.num = 0, SeaTunnel sends none of the listed rows.',
    );
  } else if (copies > 1) {
    const [cause, name] = parallel && readers > 1 ? [parallel, 'parallelism'] : [table, 'split.num'];
    const at = cause.value(name);
    const fix = at && table.findings.fixes.replace(at, `Set ${name} to 1`, '1');
    const message = `Because of ${name}, every listed row is sent ${copies} times: once for each split.`;
    table.findings.warning(cause.rangeOf(name), 'rows-multiplied', message, fix);
  }
  return { kind: 'inline', items, copies };
}

function withoutSchema({ name, output, block }: Plugin): Source {
  const table = readTable(undefined, output);
  return {
    name: output ?? name,
    plugin: name,
    block: block.object,
    fields: [],
    hasWholeSchema: false,
    table,
    rows: { kind: 'unsupported' },
  };
}

function sourceOf(plugin: Plugin, schema: Schema): Source {
  return {
    ...withoutSchema(plugin),
    fields: schema.fields,
    hasWholeSchema: schema.isWhole,
    table: schema.table,
  };
}

function readFakeTable(plugin: Plugin, table: Block, parallel: Block | undefined): Source {
  table.reportUnknown();
  const schemaBlock = table.block('schema');
  if (!schemaBlock) {
    table.findings.error(
      table.at,
      'missing-option',
      'FakeSource needs a schema, as schema { fields { name = string } }.',
    );
    return withoutSchema(plugin);
  }
  const schema = readSchema(schemaBlock, plugin.output);
  return { ...sourceOf(plugin, schema), block: table.object, rows: readRows(table, schema, parallel) };
}

function readLocalTable(plugin: Plugin, table: Block, files: RowFiles | undefined): Source {
  return readLocalFile(table, { ...declaredTable(plugin, table), block: table.object }, files);
}

function readTables(plugin: Plugin, readOne: (table: Block) => Source): Source[] {
  const { block } = plugin;
  const tables = block.entry('tables_configs');
  if (!tables) return [readOne(block)];
  block.reportUnknown();
  if (block.entry('schema'))
    block.findings.error(
      tables.key,
      'bad-option',
      `${plugin.name} takes schema or tables_configs, never both. Remove one.`,
    );
  const names = new Set<string>();
  const sources = block.blocks('tables_configs').map((table) => {
    const source = readOne(table);
    const name = tablePathOf(source.table);
    if (names.has(name)) {
      const at = table.block('schema')?.rangeOf('table') ?? table.at;
      block.findings.error(
        at,
        'repeated-table',
        `Two tables are named "${name}". Give each schema its own table name.`,
      );
    }
    names.add(name);
    return { ...source, name: `${source.name}/${name}` };
  });
  if (sources.length > 0) return sources;
  block.findings.error(tables.value, 'bad-option', 'tables_configs needs at least one table.');
  return [withoutSchema(plugin)];
}

function declaredTable(plugin: Plugin, table: Block): Source {
  const schema =
    table.value('schema')?.kind === 'object' && optionIn(table.option, 'schema')
      ? table.block('schema')
      : undefined;
  return schema ? sourceOf(plugin, readSchema(schema, plugin.output)) : withoutSchema(plugin);
}

/** The tables that a source or a transform declares, without their rows. */
export function declaredTables(plugin: Plugin): Source[] {
  const { block, isKnown, section } = plugin;
  const tables =
    isKnown && section === 'source' && block.entry('tables_configs')
      ? block.blocks('tables_configs')
      : [block];
  return tables.map((table) => declaredTable(plugin, table));
}

/** The tables of a source plugin: one, unless it lists `tables_configs`. */
export function readSource(plugin: Plugin, env: Block | undefined, files: RowFiles | undefined): Source[] {
  const parallel = plugin.block.entry('parallelism') ? plugin.block : env;
  if (plugin.name === fakeSource.name)
    return readTables(plugin, (table) => readFakeTable(plugin, table, parallel));
  if (plugin.name === localFile.name)
    return readTables(plugin, (table) => readLocalTable(plugin, table, files));
  return [declaredTable(plugin, plugin.block)];
}
