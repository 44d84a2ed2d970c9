import { containersOf, indexBefore, slotsAround } from '../hocon/syntax/locate';
import type { Container } from '../hocon/syntax/layout';
import { isScalar, spellingOf } from '../hocon/syntax/tree';
import type { FieldNode, ObjectNode, Tree, ValueNode } from '../hocon/syntax/tree';
import { jobCatalogue } from '../job/catalogue/catalogue';
import { optionIn, pluginName } from '../options/option';
import type { Option } from '../options/option';

/** A container around the cursor, and what the catalogue says it is. */
export interface Scope {
  readonly container: Container;
  readonly option: Option | undefined;
}

interface Cursor {
  /** From the root inwards. */
  readonly scopes: readonly Scope[];
  /** The index of the last entry of the innermost scope that starts at or before the cursor. */
  readonly index: number;
}

export function fieldsIn(node: ValueNode | undefined): FieldNode[] {
  return containersOf(node).flatMap((container) =>
    container.kind === 'object' ? container.members.filter((member) => member.kind === 'field') : [],
  );
}

export function memberOf(node: ValueNode | undefined, name: string): ValueNode | undefined {
  return fieldsIn(node).findLast(({ key }) => key.path.length === 1 && key.path[0] === name)?.value;
}

export function textOf(node: ValueNode | undefined): string | undefined {
  return node && isScalar(node) ? spellingOf(node) : undefined;
}

/** What a key means within an option. The keys of a nested row are types again. */
export function optionOfKey(parent: Option | undefined, { key }: FieldNode): Option | undefined {
  return key.path.reduce(
    (outer, name) => (outer?.type === 'type' ? outer : outer && optionIn(outer, name)),
    parent,
  );
}

function namedPlugin(section: Option | undefined, block: ObjectNode): Option | undefined {
  const name = section?.type === 'section' ? textOf(memberOf(block, pluginName.name)) : undefined;
  return section && name !== undefined ? optionIn(section, name) : undefined;
}

/** Where an offset lies in terms of the catalogue. Undefined inside a comment. */
export function cursorAt(tree: Tree, offset: number): Cursor | undefined {
  const comment = tree.comments[indexBefore(tree.comments, offset - 1)];
  if (comment && offset <= comment.end) return undefined;
  const slots = slotsAround(tree, { start: offset, end: offset });
  const scopes: Scope[] = [];
  let option: Option | undefined = jobCatalogue;
  for (const { container, index } of slots) {
    if (container.kind === 'object') option = namedPlugin(scopes.at(-1)?.option, container) ?? option;
    scopes.push({ container, option });
    const member = container.kind === 'object' ? container.members[index] : undefined;
    if (member?.kind === 'field') option = optionOfKey(option, member);
  }
  return { scopes, index: slots.at(-1)?.index ?? -1 };
}
