import type { Range } from '../../text/range';
import { isFinal, ObjectBuilder } from './draft';
import type { Draft, ObjectDraft, Place } from './draft';
import { readIncluded } from './includes';
import type { IncludeSite, Reading } from './includes';
import { checkNesting } from '../limits';
import { isScalar } from '../syntax/tree';
import type { ConcatenationNode, FieldNode, IncludeNode, ObjectNode, Tree, ValueNode } from '../syntax/tree';
import type { ConfigEntry, Origin } from '../value';
import type { VariableLog } from './variables';

const pluginSections: readonly string[] = ['source', 'transform', 'sink'];

/** Turns one file's tree into a draft: it nests `a->b`, rewrites plugin sections and reads includes. */
export class Drafter {
  private readonly origin: Origin;
  /** The keys that lead to the value being drafted, with an empty one for each list. */
  private readonly path: string[];

  constructor(
    private readonly tree: Tree,
    private readonly reading: Reading & { readonly variables: VariableLog },
    private readonly site?: IncludeSite,
    private readonly scope: readonly string[] = [],
  ) {
    this.origin = site ? 'include' : 'literal';
    this.path = [...scope];
  }

  root(): ObjectDraft {
    return this.object(this.tree.root);
  }

  private rangeOf(node: Range): Range {
    return this.site?.at ?? node;
  }

  private placeOf(node: Range): Place {
    const { start, end } = this.rangeOf(node);
    return { start, end, origin: this.origin };
  }

  private value(node: ValueNode, inSection = false): Draft {
    switch (node.kind) {
      case 'object':
        return inSection ? this.plugins(node) : this.object(node);
      case 'list':
        return this.list(node, this.items(node, node.items, inSection));
      case 'concatenation':
        return { kind: 'joining', ...this.placeOf(node), parts: this.parts(node, inSection) };
      case 'substitution': {
        const { path, optional } = node;
        const depth = this.path.length;
        for (const key of path) this.reading.variables.substitutedKeys.add(key);
        return { kind: 'reference', ...this.placeOf(node), path, optional, scope: this.scope, depth };
      }
      case 'missing':
        return { kind: 'null', ...this.placeOf(node) };
      default:
        if (node.kind === 'string') this.reading.variables.noteQuoted(node.value);
        return this.site ? { ...node, ...this.placeOf(node) } : node;
    }
  }

  private parts({ parts }: ConcatenationNode, inSection: boolean): (Draft | string)[] {
    return parts.flatMap((part, index) => {
      const space = this.tree.text.slice(parts[index - 1]?.end ?? part.start, part.start);
      const draft = this.value(part, inSection);
      return space === '' ? [draft] : [space, draft];
    });
  }

  private items(list: Range, nodes: readonly ValueNode[], inSection: boolean): Draft[] {
    checkNesting(this.path.length, this.rangeOf(list));
    this.path.push('');
    const items = nodes.map((item) => this.value(item, inSection));
    this.path.pop();
    return items;
  }

  private list(node: Range, items: Draft[]): Draft {
    const { start, end } = this.rangeOf(node);
    const { origin } = this;
    if (items.every(isFinal)) return { kind: 'list', start, end, origin, items };
    return { kind: 'pending-list', start, end, origin, items, appends: false };
  }

  private object(node: ObjectNode): ObjectDraft {
    checkNesting(this.path.length, this.rangeOf(node));
    const builder = new ObjectBuilder();
    for (const member of node.members) {
      if (member.kind === 'include') this.include(member, builder);
      else if (!this.site && isOwnEntry(member)) builder.add(member.key.path[0], this.noted(member));
      else builder.add(member.key.path[0], { key: this.rangeOf(member.key), value: this.field(member) });
    }
    return builder.build(this.rangeOf(node), this.origin);
  }

  private noted(entry: ConfigEntry): ConfigEntry {
    if (entry.value.kind === 'string') this.reading.variables.noteQuoted(entry.value.value);
    return entry;
  }

  /** The value of the first name in the field's key. */
  private field(field: FieldNode): Draft {
    const { path } = field.key;
    const isSection = this.path.length === 0 && this.tree.syntax === 'hocon' && isPluginSection(field);
    for (const name of path) this.path.push(name);
    let value: Draft;
    if (field.separator === '+=') {
      const items = this.items(field.value, [field.value], isSection);
      value = { kind: 'pending-list', ...this.placeOf(field.value), items, appends: true };
    } else value = this.value(field.value, isSection);
    this.path.pop();
    for (let index = path.length - 1; index > 0; index--) {
      checkNesting(this.path.length, this.rangeOf(field.key));
      this.path.pop();
      value = this.single(path[index] ?? '', field.key, value, field);
    }
    return value;
  }

  private single(name: string, key: Range, value: Draft, at: Range): ObjectDraft {
    const builder = new ObjectBuilder();
    builder.add(name, { key: this.rangeOf(key), value });
    return builder.build(this.rangeOf(at), this.origin);
  }

  private plugins(section: ObjectNode): Draft {
    const plugins = section.members.flatMap((member): Draft[] => {
      if (member.kind === 'include') return [];
      const { key } = member;
      const name: Draft = { kind: 'string', ...this.placeOf(key), value: key.path[0], quoted: false };
      return [
        { kind: 'layers', layers: [this.single('plugin_name', key, name, member.value), this.field(member)] },
      ];
    });
    return this.list(section, plugins);
  }

  private include(node: IncludeNode, builder: ObjectBuilder): void {
    const { start, end } = this.rangeOf(node);
    const site = { at: { start, end }, chain: this.site?.chain ?? [] };
    checkNesting(site.chain.length + 1, site.at);
    const file = readIncluded(node, site, this.reading);
    if (!file) return;
    const inner = { at: site.at, chain: [...site.chain, file.path] };
    builder.addAll(new Drafter(file.tree, this.reading, inner, [...this.path]).root());
  }
}

/** Most fields are `name = scalar`, which serves as its own entry and costs no memory twice. */
function isOwnEntry(field: FieldNode): field is FieldNode & ConfigEntry {
  return isScalar(field.value) && field.key.path.length === 1 && field.separator !== '+=';
}

export function isPluginSection({ key }: FieldNode): boolean {
  return key.path.length === 1 && pluginSections.includes(key.path[0]);
}
