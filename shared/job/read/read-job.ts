import type { ConfigObject, ConfigValue } from '../../hocon/value';
import { withColumns } from '../../pipeline/columns';
import type { Bench } from '../bench';
import { Block } from '../../options/block';
import { jobCatalogue, optionAt } from '../catalogue/catalogue';
import { natsSink } from '../catalogue/nats-sink';
import { checkBench } from './check-bench';
import type { JobFindings } from '../../options/fixes';
import type { RowFiles } from '../fixture';
import type { Job, Sink, Source } from '../job';
import { fillPlaceholders } from './placeholders';
import { type Plugin, readPlugins } from './plugins';
import { readBench } from './read-bench';
import { checkColumnPaths } from './read-columns';
import { FixtureSources, schemaText, withFlags } from './read-fixture';
import { readSink } from './read-sink';
import { readSource } from './read-source';
import { didYouMean, nearestName } from '../../text/spelling';
import { isExpectWord, statesExpectation, strayExpectationAdvice } from '../../options/stray-expectations';
import { upstreamOf, wire, type Wiring } from './wiring';

function readEnv(root: Block): Block | undefined {
  const env = root.block('env');
  env?.text('job.mode');
  env?.number('parallelism');
  // Flink and Spark take any option of their own under a prefix.
  const own = [...(env?.object.entries ?? [])].filter(([name]) => !/^(flink|spark|execution)\./.test(name));
  if (env)
    new Block({ ...env.object, entries: new Map(own) }, env.option, env.at, env.findings).reportUnknown();
  return env;
}

/**
 * A top-level block that no substitution reads may be one of several that the job chooses from. So it counts as a
 * stray expectation only when the job has no other, or when it is named `expect` or is a dotted key.
 */
function isStrayAtTop(root: Block, name: string, value: ConfigValue): boolean {
  if (root.findings.substitutedKeys.has(name) || !statesExpectation(name, value)) return false;
  return !root.block('bench')?.entry('expect') || isExpectWord(name) || name.includes('.');
}

/** Other top-level keys are the user's own, for substitutions, unless they look like a slip. */
function reportMisspeltSections(root: Block): void {
  const absent = (jobCatalogue.options ?? []).map(({ name }) => name).filter((name) => !root.entry(name));
  for (const [name, { key, value }] of root.object.entries) {
    if (optionAt([name])) continue;
    const head = name.split('.')[0] ?? '';
    const meant = value.kind === 'object' ? nearestName(name, absent) : undefined;
    const isStray = isStrayAtTop(root, name, value);
    const [level, advice] = isStray
      ? (['error', strayExpectationAdvice] as const)
      : (['warning', ''] as const);
    if (head === 'env' || head === 'bench') {
      root.findings[level](
        key,
        'dotted-key',
        `A dot does not nest: "${name}" is one key, and is ignored. Write ${head} { ${name.slice(head.length + 1)} ... }.${advice}`,
        root.findings.fixes.nest(key, head, name.slice(head.length + 1)),
      );
    } else if (meant || isStray) {
      root.findings[level](
        key,
        'unknown-option',
        `"${name}" is not a section, and is ignored.${didYouMean(meant)}${advice}`,
        root.findings.fixes.respell(key, name, meant),
      );
    }
  }
}

function reportUnsupported(plugins: readonly Plugin[], wiring: Wiring): void {
  const natsSinks = plugins.filter(({ section, isKnown }) => section === 'sink' && isKnown);
  const needed = upstreamOf(natsSinks, wiring);
  for (const plugin of plugins.filter(({ isKnown }) => !isKnown)) {
    const { section, name, block } = plugin;
    const known = optionAt([section])?.options?.map((option) => option.name) ?? [];
    const meant = nearestName(name, known);
    const fix = block.findings.fixes.respell(block.at, name, meant);
    const cannot = `Sinkbench cannot run the ${section} ${name}`;
    const code = `unsupported-${section}`;
    if (/^(bench|expect)/i.test(name) && statesExpectation(name, block.object)) {
      block.findings.error(block.at, code, `${name} is inside ${section}.${strayExpectationAdvice}`);
    } else if (needed.has(plugin)) {
      const advice =
        didYouMean(meant) || ' Feed the sink from a file with --rows or bench.rows, or from a FakeSource.';
      block.findings.error(block.at, code, `${cannot}.${advice}`, fix);
    } else if (section === 'sink' && natsSinks.length === 0) {
      block.findings.error(
        block.at,
        code,
        `${cannot}, and the job has no NatsJetStream sink.${didYouMean(meant)}`,
        fix,
      );
    } else block.findings.warning(block.at, code, `${cannot}, so it is skipped.${didYouMean(meant)}`, fix);
  }
}

/** The inputs of each sink that a block stands for: one for each table of a single source, else one for all. */
function inputGroups({ block }: Plugin, upstream: readonly (readonly Source[])[]): (readonly Source[])[] {
  if (upstream.length === 1 && upstream[0]?.length) return upstream[0].map((table) => [table]);
  const inputs = upstream.flat();
  const [first, ...others] = inputs.filter(({ hasWholeSchema }) => hasWholeSchema);
  const odd = first && others.find((source) => schemaText(source) !== schemaText(first));
  if (odd) {
    const message = `The inputs of one sink need equal schemas, but those of "${first.name}" and "${odd.name}" differ. Give each its own sink.`;
    block.findings.error(block.rangeOf('plugin_input'), 'unequal-schemas', message);
  }
  return [inputs];
}

function sinkOf(
  { block }: Plugin,
  inputs: readonly Source[],
  { columns }: Bench,
  columnsBlock: Block | undefined,
): Omit<Sink, 'name'> {
  const [first] = inputs;
  const filled = first
    ? new Block(fillPlaceholders(block.object, first), block.option, block.at, block.findings)
    : block;
  const input = { fields: first?.fields ?? [], isWhole: first?.hasWholeSchema ?? false };
  if (columnsBlock) checkColumnPaths(columnsBlock, columns, input);
  return {
    ...readSink(filled, { ...input, fields: withColumns(input.fields, columns) }),
    inputs: inputs.map((source) => ({ source, transforms: [] })),
    inputFields: input.fields,
  };
}

/** Understands as much of a config as it can, and reports the rest. */
export function readJob(
  config: ConfigObject,
  overrides: Partial<Bench>,
  findings: JobFindings,
  files: RowFiles | undefined,
): Job {
  const root = new Block(config, jobCatalogue, { start: 0, end: 0 }, findings);
  reportMisspeltSections(root);
  const env = readEnv(root);
  const own = readBench(root.block('bench'));
  const bench = { ...own, ...overrides };
  if (bench.expect && bench.dlq !== undefined) bench.expect = { ...bench.expect, deadLetters: true };
  if (own.rows && overrides.rows) bench.rows = withFlags(own.rows, overrides.rows, files);
  const rowsBlock = root.block('bench')?.block('rows');
  if (bench.rows && !bench.rows.file)
    findings.error(
      rowsBlock?.at ?? root.at,
      'missing-option',
      'The settings of a fixture need its file. Name it as file in bench.rows, or with --rows.',
    );
  const fixtures =
    bench.rows &&
    new FixtureSources(
      bench.rows,
      bench.rows.file ? files : undefined,
      root,
      overrides.rows?.file ? undefined : rowsBlock,
    );

  const sourcePlugins =
    fixtures && !config.entries.has('source') ? [] : readPlugins(config, 'source', findings);
  const transforms = readPlugins(config, 'transform', findings);
  const sinkPlugins = readPlugins(config, 'sink', findings);
  const wiring = wire(sourcePlugins, transforms, sinkPlugins);
  reportUnsupported(fixtures ? sinkPlugins : [...sourcePlugins, ...transforms, ...sinkPlugins], wiring);

  const tables = new Map(
    sourcePlugins.map((plugin) => [plugin, fixtures ? [] : readSource(plugin, env, files)]),
  );
  const sinks = sinkPlugins
    .filter(({ isKnown }) => isKnown)
    .flatMap((plugin) => {
      const feeding = wiring.get(plugin) ?? [];
      const upstream = fixtures
        ? [[fixtures.inputOf(plugin, feeding)]]
        : feeding.map((input) => tables.get(input) ?? []);
      return inputGroups(plugin, upstream).map((inputs) =>
        sinkOf(plugin, inputs, bench, root.block('bench')?.block('columns')),
      );
    })
    .map((sink, index, all) => ({
      ...sink,
      name: all.length > 1 ? `${natsSink.name}#${index + 1}` : natsSink.name,
    }));
  const job = { sources: fixtures?.all ?? [...tables.values()].flat(), sinks, bench };
  checkBench(job, root);
  return job;
}
