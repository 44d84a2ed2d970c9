import type { WithinTime } from '../../pipeline/transform';
import { figure } from '../../text/figures';
import type { Source } from '../job';
import type { Plugin } from './plugins';
import { schemaText } from './read-fixture';
import { type Flow, flowOf, throughTransform } from './read-transform';
import type { Wiring } from './wiring';

/** Transforms that read several others can double the ways to a sink at each step. */
const mostFlows = 1000;

/** Works out, for each plugin, the tables that leave it and the transforms that they have passed. */
export class Flows {
  private readonly known = new Map<Plugin, readonly Flow[] | 'under-way'>();

  constructor(
    private readonly wiring: Wiring,
    private readonly tablesOf: (source: Plugin) => readonly Source[],
    private readonly withinTime: WithinTime | undefined,
  ) {}

  /** One list for each plugin that this one reads. */
  into(plugin: Plugin): (readonly Flow[])[] {
    return (this.wiring.get(plugin) ?? []).map((input) => this.outOf(input));
  }

  /** All that a plugin reads. Several inputs must have equal schemas. */
  mergedInto(plugin: Plugin): Flow[] {
    const inputs = this.into(plugin);
    const flows = inputs.flat();
    const [first, ...others] = inputs.length > 1 ? flows.filter(({ isWhole }) => isWhole) : [];
    const odd = first && others.find((flow) => schemaText(flow) !== schemaText(first));
    const { block, section } = plugin;
    if (odd) {
      const message = `The inputs of one ${section} need equal schemas, but those of "${first.source.name}" and "${odd.source.name}" differ. Give each its own ${section}.`;
      block.findings.error(block.rangeOf('plugin_input'), 'unequal-schemas', message);
    }
    if (flows.length > mostFlows)
      block.findings.error(
        block.at,
        'bad-section',
        `Rows reach this ${section} in over ${figure(mostFlows)} ways.`,
      );
    return flows.slice(0, mostFlows);
  }

  outOf(plugin: Plugin): readonly Flow[] {
    const known = this.known.get(plugin);
    if (known === 'under-way') {
      plugin.block.findings.error(
        plugin.block.rangeOf('plugin_input'),
        'unknown-input',
        `${plugin.name} reads its own output, directly or through other transforms.`,
      );
      return [];
    }
    if (known) return known;
    this.known.set(plugin, 'under-way');
    const flows =
      plugin.section === 'source'
        ? this.tablesOf(plugin).map(flowOf)
        : this.mergedInto(plugin).map((flow) => throughTransform(flow, plugin, this.withinTime));
    this.known.set(plugin, flows);
    return flows;
  }
}
