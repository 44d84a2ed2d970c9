import type { ConfigObject } from '../../hocon/value';
import { textOf } from '../../schema/read-value';
import { Block } from '../../options/block';
import { optionAt } from '../catalogue/catalogue';
import { schemaOption } from '../catalogue/fake-source';
import { inputOptions, option, outputOptions } from '../../options/option';
import type { JobFindings } from '../../options/fixes';

type Section = 'source' | 'transform' | 'sink';

/** One block of `source`, `transform` or `sink`. */
export interface Plugin {
  readonly section: Section;
  /** As the catalogue spells it when Sinkbench knows the plugin, else as written. */
  readonly name: string;
  readonly isKnown: boolean;
  readonly block: Block;
  readonly output?: string;
}

const anyPlugin = option('plugin', 'plugin', 'A plugin that Sinkbench does not run.', {
  options: [...inputOptions, ...outputOptions, schemaOption],
});

export function readPlugins(config: ConfigObject, section: Section, findings: JobFindings): Plugin[] {
  const entry = config.entries.get(section);
  const items = entry?.value.kind === 'list' ? entry.value.items : undefined;
  if (entry && !items) {
    findings.error(
      entry.key,
      'bad-section',
      `${section} must hold plugins: blocks in a .conf job, a list in a .json job.`,
    );
  } else if (!items?.length && section !== 'transform') {
    const hasOneLine = /\r./.test(findings.text) && !findings.text.includes('\n');
    const example = section === 'source' ? 'FakeSource' : 'NatsJetStream';
    findings.error(
      entry?.key ?? { start: 0, end: 0 },
      'missing-section',
      `The job has no ${section}. ${hasOneLine ? 'Its lines end in CR alone, which HOCON reads as one line: save it with LF or CR LF.' : `Add ${section} { ${example} { ... } }.`}`,
    );
  }
  return (items ?? []).flatMap((item) => {
    const written = item.kind === 'object' ? item.entries.get('plugin_name')?.value : undefined;
    if (item.kind !== 'object' || written?.kind !== 'string') {
      const message = `Each plugin in ${section} is a named block, as Name { ... }. In a .json job it is an object with a plugin_name.`;
      findings.error(item, 'bad-section', message);
      return [];
    }
    const known = optionAt([section, written.value]);
    const block = new Block(item, known ?? anyPlugin, written, findings);
    const output = block.value('plugin_output') ?? block.value('result_table_name');
    return {
      section,
      name: known?.name ?? written.value,
      isKnown: known !== undefined,
      block,
      output: output && textOf(output),
    };
  });
}
