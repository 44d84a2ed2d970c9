import { isAlias, isMap, isScalar, isSeq, parseDocument, type Document, type Node } from 'yaml';
import type { Findings } from '../hocon/findings';
import type { ConfigEntry, ConfigValue, Origin } from '../hocon/value';
import type { Range } from '../text/range';

/** Aliases can make a short text stand for a huge value, or for one that holds itself. */
const mostValues = 100_000;
const deepest = 128;
/** The parser takes a second for each megabyte, and a real config has a few kilobytes. */
const longestText = 2 ** 20;

const rangeOf = (node: unknown, fallback: Range): Range => {
  const range = (node as Node | null)?.range;
  return range ? { start: range[0], end: range[1] } : fallback;
};

function toConfig(document: Document, findings: Findings): ConfigValue {
  let values = 0;
  const convert = (node: unknown, near: Range, depth: number): ConfigValue => {
    const at: Range & { origin: Origin } = { ...rangeOf(node, near), origin: 'literal' };
    if (findings.hasError) return { ...at, kind: 'null' };
    if (++values > mostValues || depth > deepest) {
      findings.error(at, 'yaml-syntax', 'The config is over the limit of 100,000 values or 128 levels.');
    } else if (isAlias(node)) {
      const anchored = node.resolve(document);
      if (anchored) return convert(anchored, at, depth + 1);
      findings.error(at, 'yaml-syntax', `No anchor &${node.source} comes before this alias.`);
    } else if (isSeq(node)) {
      return { ...at, kind: 'list', items: node.items.map((item) => convert(item, at, depth + 1)) };
    } else if (isMap(node)) {
      const entries = new Map<string, ConfigEntry>();
      for (const pair of node.items) {
        const key = rangeOf(pair.key, at);
        const name = isScalar(pair.key) ? (pair.key.source ?? '') : '';
        const value = convert(pair.value, key, depth + 1);
        if (name !== '<<') entries.set(name, { key, value });
        else for (const merged of value.kind === 'list' ? value.items : [value]) merge(entries, merged);
      }
      return { ...at, kind: 'object', entries };
    } else if (isScalar(node) && node.value !== null) {
      const { value, source = '', type } = node;
      if (typeof value === 'boolean') return { ...at, kind: 'boolean', value };
      if (typeof value === 'bigint') return { ...at, kind: 'number', value, spelling: source };
      return { ...at, kind: 'string', value: source, quoted: type !== 'PLAIN' };
    }
    return { ...at, kind: 'null' };
  };
  return convert(document.contents, { start: 0, end: 0 }, 0);
}

function merge(entries: Map<string, ConfigEntry>, merged: ConfigValue): void {
  for (const [name, entry] of merged.kind === 'object' ? merged.entries : []) {
    if (!entries.has(name)) entries.set(name, entry);
  }
}

/** YAML as values that know their place in the text. Undefined when it has an error. */
export function readYaml(text: string, findings: Findings): ConfigValue | undefined {
  if (text.length > longestText) {
    findings.error({ start: 0, end: 0 }, 'yaml-syntax', 'The config is over the limit of 1 MiB.');
    return undefined;
  }
  // YAML ends a line at a lone carriage return too, and the parser does not.
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), { intAsBigInt: true, prettyErrors: false });
  for (const { pos, message, code } of document.errors) {
    const line = text.slice(text.lastIndexOf('\n', pos[0] - 1) + 1).split('\n', 1)[0] ?? '';
    const told = code === 'MULTIPLE_DOCS' ? 'A config is one YAML document' : message;
    const advice = /:\s+\{\{/.test(line) ? ' Put a template that starts with {{ in quotes.' : '';
    findings.error({ start: pos[0], end: pos[1] }, 'yaml-syntax', `${told}.${advice}`);
  }
  const config = toConfig(document, findings);
  return findings.hasError ? undefined : config;
}
