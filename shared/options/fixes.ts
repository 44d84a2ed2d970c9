import { insertFields, removeEntries, setFieldValue } from '../hocon/write/edit';
import { Findings } from '../hocon/findings';
import { indexBefore } from '../hocon/syntax/locate';
import { type PlainValue, block } from '../hocon/write/plain';
import { printKey, printWord } from '../hocon/write/print';
import type { FieldNode, ObjectNode, Tree, ValueNode } from '../hocon/syntax/tree';
import type { ConfigValue } from '../hocon/value';
import type { QuickFix } from '../text/diagnostic';
import type { Range } from '../text/range';

interface Member {
  readonly object: ObjectNode;
  readonly field: FieldNode;
}

/** The last of these that starts at or before the range, if it holds the range. */
function holderOf<Part extends Range>(parts: readonly Part[], { start, end }: Range): Part | undefined {
  const part = parts[indexBefore(parts, start)];
  return part && end <= part.end ? part : undefined;
}

function childAround(node: ValueNode, at: Range): ValueNode | undefined {
  if (node.kind === 'list') return holderOf(node.items, at);
  if (node.kind === 'concatenation') return holderOf(node.parts, at);
  const member = node.kind === 'object' ? holderOf(node.members, at) : undefined;
  return member?.kind === 'field' ? holderOf([member.value], at) : undefined;
}

/** The objects around a range, innermost first. */
function objectsAround(node: ValueNode, at: Range): ObjectNode[] {
  const child = childAround(node, at);
  return [...(child ? objectsAround(child, at) : []), ...(node.kind === 'object' ? [node] : [])];
}

/** Makes quick fixes. There is none for what the job's own text does not spell out. */
class Fixes {
  constructor(private readonly tree: Tree) {}

  /** Writes the name that was meant in place of a key or a value. */
  respell({ start, end }: Range, written: string, meant: string | undefined): QuickFix | undefined {
    const text = this.tree.text.slice(start, end);
    if (meant === undefined || (text !== written && text !== JSON.stringify(written))) return undefined;
    const spelling = text === written ? printWord(meant, this.tree.syntax) : JSON.stringify(meant);
    return { title: `Change to "${meant}"`, edits: [{ start, end, text: spelling }] };
  }

  replace({ start, end, origin }: ConfigValue, title: string, text: string): QuickFix | undefined {
    return origin === 'literal' ? { title, edits: [{ start, end, text }] } : undefined;
  }

  /** Turns `head.rest = value` into `head { rest = value }`. */
  nest(key: Range, head: string, rest: string): QuickFix | undefined {
    const field = this.memberAt(key)?.field;
    if (field?.key.path.length !== 1 || this.tree.syntax === 'json') return undefined;
    const edits = [
      { start: key.start, end: key.end, text: `${head} { ${printKey(rest, 'hocon')}` },
      { start: field.end, end: field.end, text: ' }' },
    ];
    return { title: `Move it into ${head} { }`, edits };
  }

  /** Removes the options with these keys, which must lie in one block. */
  remove(title: string, keys: readonly Range[]): QuickFix | undefined {
    const members = keys.flatMap((key) => this.memberAt(key) ?? []);
    const object = members[0]?.object;
    if (!object || members.length < keys.length || members.some((member) => member.object !== object))
      return undefined;
    return {
      title,
      edits: removeEntries(
        this.tree,
        object,
        members.map(({ field }) => object.members.indexOf(field)),
      ),
    };
  }

  /** Sets an option of a block, adding it at the end when it is not there. */
  set(title: string, block: Range, name: string, value: PlainValue): QuickFix | undefined {
    const object = objectsAround(this.tree.root, block).find(({ start }) => start === block.start);
    if (!object) return undefined;
    const field = object.members.findLast(
      (member) => member.kind === 'field' && member.key.path.join('->') === name,
    );
    const edits =
      field?.kind === 'field'
        ? setFieldValue(this.tree, field, value)
        : insertFields(this.tree, object, object.members.length, [[name, value]]);
    return { title, edits };
  }

  /** Adds a value at a path from the root, inside as much of that path as the text has. */
  add(title: string, path: readonly [string, ...string[]], value: PlainValue, at?: 'first'): QuickFix {
    let object = this.tree.root;
    let [name, ...rest] = path;
    for (; rest[0] !== undefined; [name, ...rest] = [rest[0], ...rest.slice(1)]) {
      const field = object.members.findLast(
        (member) => member.kind === 'field' && member.key.path.join('->') === name,
      );
      if (field?.kind !== 'field' || field.value.kind !== 'object') break;
      object = field.value;
    }
    const nested = rest.reduceRight((inner, key): PlainValue => block([key, inner]), value);
    return {
      title,
      edits: insertFields(this.tree, object, at ? 0 : object.members.length, [[name, nested]]),
    };
  }

  private memberAt(key: Range): Member | undefined {
    const [object] = objectsAround(this.tree.root, key);
    const field = object?.members[indexBefore(object.members, key.start)];
    return object && field?.kind === 'field' && field.start === key.start ? { object, field } : undefined;
  }
}

/** The findings about one job, with the means to offer fixes for them. */
export class JobFindings extends Findings {
  readonly fixes: Fixes;
  readonly text: string;

  constructor(
    tree: Tree,
    /** The keys that substitutions read, which have a use even where Sinkbench knows no such option. */
    readonly substitutedKeys: ReadonlySet<string> = new Set(),
  ) {
    super();
    this.fixes = new Fixes(tree);
    this.text = tree.text;
  }

  /** An error that can be put right in several ways. */
  errorWithChoices(
    { start, end }: Range,
    code: string,
    message: string,
    choices: readonly (QuickFix | undefined)[],
  ): void {
    this.add({
      start,
      end,
      severity: 'error',
      code,
      message,
      fixes: choices.filter((fix) => fix !== undefined),
    });
  }
}
