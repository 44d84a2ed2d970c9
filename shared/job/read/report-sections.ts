import type { Block } from '../../options/block';
import type { ConfigValue } from '../../hocon/value';
import { statesExpectation, isExpectWord, strayExpectationAdvice } from '../../options/stray-expectations';
import { nearestName, didYouMean } from '../../text/spelling';
import { jobCatalogue, optionAt } from '../catalogue/catalogue';
import type { Plugin } from './plugins';
import { addFixtureFix } from './source-fixtures';
import { type Wiring, upstreamOf } from './wiring';

/**
 * A top-level block that no substitution reads may be one of several that the job chooses from. So it counts as a
 * stray expectation only when the job has no other, or when it is named `expect` or is a dotted key.
 */
function isStrayAtTop(root: Block, name: string, value: ConfigValue): boolean {
  if (root.findings.substitutedKeys.has(name) || !statesExpectation(name, value)) return false;
  return !root.block('bench')?.entry('expect') || isExpectWord(name) || name.includes('.');
}

/** Other top-level keys are the user's own, for substitutions, unless they look like a slip. */
export function reportMisspeltSections(root: Block): void {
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

export function reportUnsupported(plugins: readonly Plugin[], wiring: Wiring): void {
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
        section === 'source'
          ? ' Give it a file of rows with --source or bench.sources.'
          : ` It runs ${known.join(', ')}. To test the sink alone, use --rows.`;
      block.findings.errorWithChoices(block.at, code, `${cannot}.${didYouMean(meant) || advice}`, [
        fix,
        section === 'source' ? addFixtureFix(plugin) : undefined,
      ]);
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
