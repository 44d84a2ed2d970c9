import type { ConfigValue } from '../../hocon/value';
import { textOf } from '../../schema/read-value';
import type { Plugin } from './plugins';
import { didYouMean, nearestName } from '../../text/spelling';

/** What each transform and sink reads. */
export type Wiring = ReadonlyMap<Plugin, readonly Plugin[]>;

/** Each unknown input is compared with every output, which in a job of thousands of plugins would take minutes. */
const mostOutputsCompared = 200;

function inputsOf({ block }: Plugin): readonly ConfigValue[] {
  return block.items(block.entry('plugin_input') ? 'plugin_input' : 'source_table_name');
}

/**
 * With at most one of each, a plugin takes the output that it names, and otherwise the latest one. Plugins without a
 * name share a default name, so a sink can bypass the transform without naming anything.
 */
function chain(plugins: readonly Plugin[]): Wiring {
  const wiring = new Map<Plugin, Plugin[]>();
  plugins.forEach((plugin, index) => {
    const { findings } = plugin.block;
    const latest = plugins[index - 1];
    if (!latest) return;
    const inputs = inputsOf(plugin);
    const named = (name: string | undefined): Plugin | undefined =>
      plugins.slice(0, index).findLast(({ output }) => output === name);
    const upstream = named(inputs[0] && textOf(inputs[0])) ?? latest;
    wiring.set(plugin, [upstream]);
    for (const input of inputs.filter((name) => !named(textOf(name)))) {
      const message = `No plugin_output is named "${textOf(input)}". With one source and one sink, SeaTunnel joins them all the same.`;
      findings.warning(
        input,
        'unknown-input',
        message,
        findings.fixes.respell(input, textOf(input), latest.output),
      );
    }
    if (upstream === latest) return;
    const message = `The sink reads the source${inputs.length > 0 ? '' : ', since neither has a name'}, so SeaTunnel skips ${latest.name}.`;
    const fix =
      latest.output === undefined
        ? undefined
        : findings.fixes.set(`Read from ${latest.name}`, plugin.block.object, 'plugin_input', latest.output);
    findings.warning(plugin.block.rangeOf('plugin_input'), 'transform-bypassed', message, fix);
  });
  return wiring;
}

function nameOutputs(producers: readonly Plugin[]): Map<string, Plugin> {
  const outputs = new Map<string, Plugin>();
  for (const plugin of producers) {
    const { block, output } = plugin;
    if (output === undefined) {
      block.findings.error(
        block.at,
        'missing-option',
        `In a job with several sources, transforms or sinks, ${plugin.name} needs a plugin_output.`,
      );
    } else if (outputs.has(output)) {
      block.findings.error(
        block.rangeOf('plugin_output'),
        'repeated-output',
        `Two plugins have the plugin_output "${output}". Rename one.`,
      );
    } else outputs.set(output, plugin);
  }
  return outputs;
}

export function wire(
  sources: readonly Plugin[],
  transforms: readonly Plugin[],
  sinks: readonly Plugin[],
): Wiring {
  if (sources.length === 0 || sinks.length === 0) return new Map();
  if (sources.length === 1 && transforms.length <= 1 && sinks.length === 1)
    return chain([...sources, ...transforms, ...sinks]);

  const outputs = nameOutputs([...sources, ...transforms]);
  const wiring = new Map<Plugin, Plugin[]>();
  for (const plugin of [...transforms, ...sinks]) {
    const { block } = plugin;
    const inputs = inputsOf(plugin);
    if (inputs.length === 0) {
      block.findings.error(
        block.at,
        'missing-option',
        `In a job with several sources, transforms or sinks, ${plugin.name} needs a plugin_input.`,
      );
    }
    const upstream = inputs.flatMap((input) => {
      const found = outputs.get(textOf(input));
      if (found) return found;
      const meant =
        outputs.size <= mostOutputsCompared ? nearestName(textOf(input), outputs.keys()) : undefined;
      block.findings.error(
        input,
        'unknown-input',
        `No plugin_output is named "${textOf(input)}".${didYouMean(meant)}`,
        block.findings.fixes.respell(input, textOf(input), meant),
      );
      return [];
    });
    wiring.set(plugin, upstream);
  }

  const used = new Set([...wiring.values()].flat());
  for (const [output, plugin] of outputs) {
    if (used.has(plugin)) continue;
    const message = `Nothing reads "${output}", which SeaTunnel refuses. Name it in a plugin_input, or remove its plugin.`;
    plugin.block.findings.error(plugin.block.rangeOf('plugin_output'), 'unused-output', message);
  }
  return wiring;
}

/** Every source and transform that the rows of these plugins pass through. */
export function upstreamOf(plugins: readonly Plugin[], wiring: Wiring): Set<Plugin> {
  const reached = new Set(plugins.flatMap((plugin) => wiring.get(plugin) ?? []));
  for (const plugin of reached) wiring.get(plugin)?.forEach((input) => reached.add(input));
  return reached;
}
