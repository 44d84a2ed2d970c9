import { isPluginSection } from './drafter';
import type { Findings } from '../findings';
import type { Tree } from '../syntax/tree';

/** Warns of what the rewrite of `source`, `transform` and `sink` into lists loses without a word. */
export function checkSections({ root, syntax }: Tree, findings: Findings): void {
  if (syntax === 'json') return;
  const earlier = new Set<string>();
  for (const section of root.members) {
    if (section.kind !== 'field' || !isPluginSection(section)) continue;
    const { key, value } = section;
    const [name] = key.path;
    if (value.kind === 'list' && value.items.some((item) => item.kind === 'object')) {
      findings.warning(
        key,
        'section-as-list',
        `SeaTunnel cannot load ${name} as a list in a .conf file: that form belongs to .json jobs. Write ${name} { PluginName { ... } }.`,
      );
    }
    if (value.kind !== 'object') continue;
    if (earlier.has(name)) {
      findings.warning(
        key,
        'section-replaced',
        `This second ${name} block replaces the first, whose plugins are lost. Put them all in one ${name} block.`,
      );
    }
    earlier.add(name);
    for (const member of value.members) {
      if (member.kind !== 'include') continue;
      findings.warning(
        member,
        'include-in-section',
        `Plugins included directly in ${name} are dropped. Include the file inside a plugin, or the whole ${name} block at the top level.`,
      );
    }
  }
}
