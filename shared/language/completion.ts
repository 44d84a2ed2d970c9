import { printKey, printWord, quote } from '../hocon/write/print';
import { isScalar } from '../hocon/syntax/tree';
import type { FieldNode, Tree } from '../hocon/syntax/tree';
import type { Job } from '../job/job';
import { inputOptions, pluginName } from '../options/option';
import type { Option } from '../options/option';
import { scalarKinds } from '../schema/data-type';
import type { Range } from '../text/range';
import { cursorAt, fieldsIn, optionOfKey } from './cursor';
import type { Scope } from './cursor';
import { describeOption, plainMarkdown } from './hover';
import { pluginAt, queryWordAt, queryChoices } from './sql-help';
import { fieldsInReach, outputsIn } from './written-fields';
import type { NamedType } from './written-fields';

export interface Completion {
  readonly label: string;
  readonly kind: 'section' | 'plugin' | 'option' | 'value' | 'type' | 'field' | 'function';
  /** In the snippet syntax that Monaco and the Language Server Protocol share: `$0` is where the cursor lands. */
  readonly snippet: string;
  readonly detail?: string;
  /** Markdown. */
  readonly documentation?: string;
  /** Whether there is more to choose from where the cursor lands. */
  readonly leadsOn?: boolean;
}

/** The choices, best first, and the text that a chosen one replaces. */
interface Completions extends Range {
  readonly items: readonly Completion[];
}

const compoundTypes = [
  'decimal(10,2)',
  'map<string,string>',
  'map<string,int>',
  'array<string>',
  'array<int>',
];

const escaped = (text: string): string => text.replace(/[$}\\]/g, '\\$&');

/** `job` is the last one that loaded. It knows the schemas that are not written in this text. */
export function completionsAt(tree: Tree, offset: number, job?: Job): Completions {
  const plugin = pluginAt(job?.plugins ?? [], offset);
  const inQuery = queryWordAt(tree, offset);
  if (inQuery) {
    const items = queryChoices(plugin?.inputFields ?? []).map(({ text, meaning, ...item }) => ({
      ...item,
      snippet: escaped(text) + (item.kind === 'function' ? '($0)' : ''),
      documentation: meaning && plainMarkdown(meaning),
    }));
    return { ...rangeOf(inQuery), items };
  }
  const here = { start: offset, end: offset };
  const { scopes = [], index = -1 } = cursorAt(tree, offset) ?? {};
  const scope = scopes.at(-1);
  if (!scope) return { ...here, items: [] };
  const choices = new Choices(tree, scopes, fieldsInReach(tree, scopes, job, plugin));
  const { container, option } = scope;
  if (container.kind === 'list') {
    const item = container.items[index];
    const typed = item && offset <= item.end ? item : undefined;
    return {
      ...(typed && isScalar(typed) ? rangeOf(typed) : here),
      items: typed && !isScalar(typed) ? [] : choices.items(option),
    };
  }
  const member = container.members[index];
  if (member?.kind === 'field' && offset <= member.key.end) {
    return { ...rangeOf(member.key), items: choices.keys(scope, member) };
  }
  const between = tree.text.slice(member?.end ?? offset, offset);
  const isInMember = member !== undefined && !/[\n,]/.test(between);
  if (!isInMember) return { ...here, items: choices.keys(scope) };
  const range = member.kind === 'field' ? valueRange(tree, member, offset) : undefined;
  if (!range || member.kind !== 'field') return { ...here, items: [] };
  return {
    ...range,
    items: choices
      .values(member, option)
      .map((item) => (tree.text[range.start] === '"' ? inQuotes(item) : item)),
  };
}

/** A value that was begun with a quote keeps it. */
function inQuotes(item: Completion): Completion {
  return { ...item, snippet: escaped(quote(item.label)) };
}

function rangeOf({ start, end }: Range): Range {
  return { start, end };
}

/** The value being typed, if the cursor is where the field's value belongs. */
function valueRange({ text }: Tree, { key, separator, value }: FieldNode, offset: number): Range | undefined {
  if (separator === '' || !text.slice(key.end, offset).includes(separator)) return undefined;
  if (value.kind === 'missing' || offset < value.start) return { start: offset, end: offset };
  return isScalar(value) && offset <= value.end ? rangeOf(value) : undefined;
}

class Choices {
  constructor(
    private readonly tree: Tree,
    private readonly scopes: readonly Scope[],
    private readonly inReach: readonly NamedType[],
  ) {}

  private get isJson(): boolean {
    return this.tree.syntax === 'json';
  }

  keys({ container, option }: Scope, typed?: FieldNode): Completion[] {
    const taken = new Set(
      fieldsIn(container).flatMap((field) => (field === typed ? [] : [field.key.path[0]])),
    );
    const keyOnly = typed !== undefined && (typed.separator !== '' || typed.value.kind !== 'missing');
    const separator = this.isJson ? ': ' : ' = ';
    if ((option?.name === 'fields' && option.type === 'list') || option?.name === 'field_mapper') {
      return this.fields()
        .filter(({ label }) => !taken.has(label))
        .map((field) => ({ ...field, snippet: this.key(field.label) + (keyOnly ? '' : separator) }));
    }
    const isUnnamedPlugin =
      this.isJson && this.scopes.at(-2)?.container.kind === 'list' && option?.type === 'section';
    return (isUnnamedPlugin ? [pluginName] : (option?.options ?? []))
      .filter(({ name, type, replacedBy }) => !replacedBy && (type === 'plugin' || !taken.has(name)))
      .filter((known) => this.isJson || known !== pluginName)
      .sort((a, b) => Number(b.required ?? false) - Number(a.required ?? false))
      .map((known) => ({
        label: known.name,
        kind: known.type === 'section' || known.type === 'plugin' ? known.type : 'option',
        snippet: this.key(known.name) + (keyOnly ? '' : this.afterKey(known, separator)),
        detail: known.required ? `${known.type}, required` : known.type,
        documentation: describeOption(known),
        leadsOn: !keyOnly && (known.options !== undefined ? known.type !== 'list' : this.hasChoices(known)),
      }));
  }

  private key(name: string): string {
    return escaped(printKey(name, this.tree.syntax));
  }

  private hasChoices(option: Option): boolean {
    return (
      ['enum', 'boolean', 'field', 'type'].includes(option.type) ||
      option === pluginName ||
      inputOptions.includes(option)
    );
  }

  private afterKey(option: Option, separator: string): string {
    const holdsPlugins = option.type === 'section' && option.name !== 'env' && option.name !== 'bench';
    if (this.isJson && holdsPlugins) return ': [\n\t{\n\t\t$0\n\t}\n]';
    if (['section', 'plugin', 'object'].includes(option.type)) return `${this.isJson ? ':' : ''} {\n\t$0\n}`;
    if (option.type === 'list') return `${separator}${option.options ? '[\n\t$0\n]' : '[$0]'}`;
    if (this.hasChoices(option)) return separator;
    if (option.type === 'string' || (option.type === 'duration' && this.isJson)) return `${separator}"$0"`;
    return option.default === undefined ? separator : `${separator}\${0:${escaped(option.default)}}`;
  }

  values(field: FieldNode, parent: Option | undefined): Completion[] {
    if (field.key.path[0] === pluginName.name) {
      const plugins = this.scopes[1]?.option?.options ?? [];
      return plugins.map((plugin) => ({
        ...this.word(plugin.name, 'plugin'),
        documentation: describeOption(plugin),
      }));
    }
    const option = optionOfKey(parent, field);
    const markDefault = (item: Completion): Completion =>
      item.label === option?.default ? { ...item, detail: 'default' } : item;
    switch (option?.type) {
      case 'enum':
        return (option.values ?? []).map((value) => markDefault(this.word(value, 'value')));
      case 'boolean':
        return ['true', 'false'].map((label) => markDefault({ label, kind: 'value', snippet: label }));
      case 'type':
        return [...scalarKinds, ...compoundTypes].map((type) => this.word(type, 'type'));
      case 'field':
        return this.fields(option.fieldType);
      default:
        return option && inputOptions.includes(option) ? this.items(option) : [];
    }
  }

  /** What may stand in a list. */
  items(option: Option | undefined): Completion[] {
    if (option?.name === 'columnNames' || option?.listsFields) return this.fields();
    if (option?.values) return option.values.map((value) => this.word(value, 'value'));
    if (option && inputOptions.includes(option))
      return outputsIn(this.tree).map((name) => this.word(name, 'value'));
    return [];
  }

  private fields(ofType?: string): Completion[] {
    return this.inReach
      .filter(({ type }) => ofType === undefined || type === ofType)
      .map(({ name, type }) => ({ ...this.word(name, 'field'), detail: type }));
  }

  private word(label: string, kind: Completion['kind']): Completion {
    return { label, kind, snippet: escaped(printWord(label, this.tree.syntax)) };
  }
}
