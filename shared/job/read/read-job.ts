import type { ConfigObject } from '../../hocon/value';
import { Block } from '../../options/block';
import { JobFindings } from '../../options/fixes';
import { withColumns } from '../../pipeline/columns';
import type { WithinTime } from '../../pipeline/transform';
import type { Field } from '../../schema/data-type';
import type { Bench } from '../bench';
import { jobCatalogue } from '../catalogue/catalogue';
import { natsSink } from '../catalogue/nats-sink';
import type { RowFiles } from '../fixture';
import type { Sink, WiredPlugin, Job, Source } from '../job';
import { checkBench } from './check-bench';
import { Flows } from './flows';
import { fillPlaceholders } from './placeholders';
import { type Plugin, readPlugins } from './plugins';
import { readBench } from './read-bench';
import { checkColumnPaths } from './read-columns';
import { readEnv } from './read-env';
import { writtenMapping, withFlags, FixtureSources } from './read-fixture';
import { readLayout } from './read-layout';
import { readCodec, type OpenCodec } from './read-payload';
import { readSink } from './read-sink';
import { readSource } from './read-source';
import { type Flow, flowOf } from './read-transform';
import { reportMisspeltSections, reportUnsupported } from './report-sections';
import { chooseFixtures, fixtureSource } from './source-fixtures';
import { type Wiring, upstreamOf, wire } from './wiring';

/** The inputs of each sink that a block stands for: one for each table of a single source, else one for all. */
function inputGroups(plugin: Plugin, flows: Flows, wiring: Wiring): (readonly Flow[])[] {
  const inputs = flows.mergedInto(plugin);
  const sources = [...upstreamOf([plugin], wiring)].filter(({ section }) => section === 'source');
  const tables = [...new Set(inputs.map(({ source }) => source))];
  if (sources.length !== 1 || tables.length < 2) return [inputs];
  const message = `The sink has no support for several tables. SeaTunnel makes a sink for each and sends every row to all of them, while Sinkbench sends each table's rows once.`;
  plugin.block.findings.warning(plugin.block.at, 'several-tables', message);
  return tables.map((table) => inputs.filter(({ source }) => source === table));
}

function sinkOf(
  plugin: Plugin,
  inputs: readonly Flow[],
  { columns }: Bench,
  root: Block,
): Omit<Sink, 'name'> {
  const { block } = plugin;
  const [first] = inputs;
  const filled = first
    ? new Block(
        fillPlaceholders(block.object, { fields: first.fields, table: first.source.table }),
        block.option,
        block.at,
        block.findings,
      )
    : block;
  const input = { fields: first?.fields ?? [], isWhole: first?.isWhole ?? false };
  const columnsBlock = root.block('bench')?.block('columns');
  if (columnsBlock) checkColumnPaths(columnsBlock, columns, input);
  return {
    ...readSink(filled, {
      ...input,
      fields: withColumns(input.fields, columns, writtenMapping(plugin).data),
    }),
    inputs: inputs.map(({ source, transforms }) => ({ source, transforms })),
    inputFields: input.fields,
  };
}

/** The job's `bench` block with the flags laid over it. A flag for one kind of fixture sets the job's other kind aside. */
function benchOf(root: Block, own: Bench, overrides: Partial<Bench>, files: RowFiles | undefined): Bench {
  const bench = { ...own, ...overrides };
  if (bench.expect && bench.dlq !== undefined) bench.expect = { ...bench.expect, deadLetters: true };
  if (own.rows && overrides.rows) bench.rows = withFlags(own.rows, overrides.rows, files);
  const feedsSources =
    !overrides.rows?.file && (overrides.sources !== undefined || (bench.sources !== undefined && !own.rows));
  if (feedsSources) return { ...bench, rows: undefined };
  const block = root.block('bench');
  if (bench.rows && !bench.rows.file) {
    const message = 'The settings of a fixture need its file. Name it as file in bench.rows, or with --rows.';
    root.findings.error(block?.entry('rows')?.key ?? root.at, 'missing-option', message);
  }
  if (bench.rows && own.rows && own.sources)
    root.findings.warning(
      block?.entry('sources')?.key ?? root.at,
      'bad-option',
      'bench.sources is ignored, because bench.rows feeds the sinks directly. Remove one.',
    );
  return { ...bench, sources: undefined };
}

function noteBypass(root: Block, sinks: readonly Plugin[], wiring: Wiring, isFlag: boolean): void {
  const bypassed = [...upstreamOf(sinks, wiring)].filter(({ section }) => section === 'transform').reverse();
  const { start = 0, end = 0 } = root.entry('transform')?.key ?? {};
  const [rows, instead] = isFlag ? ['--rows', '--source'] : ['bench.rows', 'bench.sources'];
  const message = `${rows} feeds the sink directly, and so bypasses ${bypassed.map(({ name }) => name).join(', ')}. To run the transforms, use ${instead}.`;
  if (bypassed.length > 0)
    root.findings.add({ start, end, severity: 'note', code: 'transform-bypassed', message });
}

function wiredPlugins(
  plugins: readonly Plugin[],
  wiring: Wiring,
  inputFieldsOf: (plugin: Plugin) => readonly Field[],
): WiredPlugin[] {
  const wired = new Map(
    plugins.map((plugin) => {
      const { section, name, block, output } = plugin;
      return [
        plugin,
        {
          section,
          name,
          output,
          block: block.object,
          inputFields: inputFieldsOf(plugin),
          inputs: [] as WiredPlugin[],
        },
      ];
    }),
  );
  for (const [plugin, { inputs }] of wired)
    inputs.push(...(wiring.get(plugin) ?? []).flatMap((input) => wired.get(input) ?? []));
  return [...wired.values()];
}

/** Understands as much of a config as it can, and reports the rest. */
export function readJob(
  config: ConfigObject,
  overrides: Partial<Bench>,
  findings: JobFindings,
  {
    rowFiles: files,
    withinTime,
    openCodec,
  }: { readonly rowFiles?: RowFiles; readonly withinTime?: WithinTime; readonly openCodec?: OpenCodec },
): Job {
  const root = new Block(config, jobCatalogue, { start: 0, end: 0 }, findings);
  reportMisspeltSections(root);
  const env = readEnv(root);
  const own = readBench(root.block('bench'), files);
  const bench = benchOf(root, own, overrides, files);
  const sourcePlugins =
    bench.rows && !config.entries.has('source') ? [] : readPlugins(config, 'source', findings);
  const transforms = readPlugins(config, 'transform', findings);
  const sinkPlugins = readPlugins(config, 'sink', findings);
  const plugins = [...sourcePlugins, ...transforms, ...sinkPlugins];
  const natsSinks = sinkPlugins.filter(({ isKnown }) => isKnown);
  const wiring = wire(sourcePlugins, transforms, sinkPlugins);

  const finish = (
    sources: readonly Source[],
    groupsOf: (sink: Plugin) => (readonly Flow[])[],
    inputFieldsOf: (plugin: Plugin) => readonly Field[],
  ): Job => {
    const sinks = natsSinks
      .flatMap((plugin) => groupsOf(plugin).map((inputs) => sinkOf(plugin, inputs, bench, root)))
      .map((sink, index, all) => ({
        ...sink,
        name: all.length > 1 ? `${natsSink.name}#${index + 1}` : natsSink.name,
      }));
    const layout = readLayout(root, bench, sinks, files);
    const job = {
      sources,
      sinks,
      bench: layout ? { ...bench, layout } : bench,
      withinTime,
      codec: readCodec(root, bench, openCodec),
      plugins: wiredPlugins(plugins, wiring, inputFieldsOf),
    };
    checkBench(job, root);
    return job;
  };

  if (bench.rows) {
    const rowsBlock = overrides.rows?.file ? undefined : root.block('bench')?.block('rows');
    const fixtures = new FixtureSources(bench.rows, bench.rows.file ? files : undefined, root, rowsBlock);
    const inputs = new Map(natsSinks.map((sink) => [sink, fixtures.inputOf(sink, wiring.get(sink) ?? [])]));
    reportUnsupported(sinkPlugins, wiring);
    noteBypass(root, natsSinks, wiring, !rowsBlock);
    return finish(
      fixtures.all,
      (sink) => [[inputs.get(sink) ?? []].flat().map(flowOf)],
      (plugin) => inputs.get(plugin)?.fields ?? [],
    );
  }

  const chosen = chooseFixtures(
    root,
    sourcePlugins,
    bench.sources && own.sources,
    overrides.sources,
    overrides.rows,
    files,
  );
  reportUnsupported(
    plugins.filter((plugin) => !chosen.has(plugin)),
    wiring,
  );
  const tables = new Map(
    sourcePlugins.map((plugin) => {
      const fixture = chosen.get(plugin);
      const readers = natsSinks.filter((sink) => wiring.get(sink)?.includes(plugin));
      return [
        plugin,
        fixture ? [fixtureSource(plugin, fixture, readers, files)] : readSource(plugin, env, files),
      ];
    }),
  );
  const flows = new Flows(wiring, (source) => tables.get(source) ?? [], withinTime);
  // A transform that no sink reads is checked too, as SeaTunnel checks it.
  for (const transform of transforms) flows.outOf(transform);
  return finish(
    [...tables.values()].flat(),
    (sink) => inputGroups(sink, flows, wiring),
    (plugin) => flows.into(plugin)[0]?.[0]?.fields ?? [],
  );
}
