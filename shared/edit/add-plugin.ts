import { insertFields, insertItems } from '../hocon/write/edit';
import { type PlainObject, type PlainEntry, block } from '../hocon/write/plain';
import { Writer } from './writer';

/** Adds blocks of one plugin to its section. If the text has no such section, it returns the section for the caller to place. */
export function addPlugin(
  writer: Writer,
  section: string,
  name: string,
  blocks: readonly PlainObject[],
  place: 'first' | 'last',
): PlainEntry[] {
  const { tree } = writer;
  const entries = blocks.map((options): PlainEntry => [name, options]);
  const items = blocks.map((options) => block(['plugin_name', name], ...options.entries));
  const field = tree.root.members.findLast(
    (member) => member.kind === 'field' && member.key.path[0] === section,
  );
  const node = field?.kind === 'field' ? field.value : undefined;
  if (tree.syntax === 'hocon' && node?.kind === 'object')
    writer.add(insertFields(tree, node, place === 'first' ? 0 : node.members.length, entries));
  else if (node?.kind === 'list')
    writer.add(insertItems(tree, node, place === 'first' ? 0 : node.items.length, items));
  else return [[section, tree.syntax === 'hocon' ? block(...entries) : { kind: 'list', items, block: true }]];
  return [];
}
