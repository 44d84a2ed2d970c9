import type { ConfigEntry, ConfigObject, ConfigValue } from '../hocon/value';
import { describeValue, textOf } from '../schema/read-value';
import { readLoneValue } from '../schema/type-text';
import type { Range } from '../text/range';
import { type Option, optionIn } from './option';
import type { JobFindings } from './fixes';
import { expectedOf, parseScalar, type Scalar, scalarOf } from './option-value';
import { didYouMean, nearestName } from '../text/spelling';
import { namesExpectation, statesExpectation, strayExpectationAdvice } from './stray-expectations';

/** SeaTunnel also takes a list or an object as JSON text. All its parts then lie at that text, and cannot be edited alone. */
function fromJsonText(value: ConfigValue | undefined): ConfigValue | undefined {
  const parsed =
    value?.kind === 'string' && /^\s*[[{]/.test(value.value) ? readLoneValue(value.value) : undefined;
  if (!value || !parsed) return value;
  const at = { start: value.start, end: value.end };
  const placed = (part: ConfigValue): ConfigValue => {
    const own = { ...at, origin: 'substitution' } as const;
    if (part.kind === 'list') return { ...part, ...own, items: part.items.map(placed) };
    if (part.kind !== 'object') return { ...part, ...own };
    return {
      ...part,
      ...own,
      entries: new Map(
        Array.from(part.entries, ([name, entry]) => [name, { key: at, value: placed(entry.value) }]),
      ),
    };
  };
  return placed(parsed);
}

/** One object of a job, read by its entry in the catalogue. A value of the wrong type is reported and left out. */
export class Block {
  constructor(
    readonly object: ConfigObject,
    readonly option: Option,
    /** Where a finding about the whole block goes: its key. */
    readonly at: Range,
    readonly findings: JobFindings,
  ) {}

  /** The entry of an option unless it is null. A dotted option may also be nested, as `row { num = 2 }`. */
  entry(name: string): ConfigEntry | undefined {
    const nested = (): ConfigEntry | undefined =>
      name
        .split('.')
        .reduce<ConfigEntry | undefined>(
          (outer, key) => (outer?.value.kind === 'object' ? outer.value.entries.get(key) : undefined),
          { key: this.at, value: this.object },
        );
    const entry = this.object.entries.get(name) ?? (name.includes('.') ? nested() : undefined);
    return entry?.value.kind === 'null' ? undefined : entry;
  }

  value(name: string): ConfigValue | undefined {
    return this.entry(name)?.value;
  }

  /** The option's value, else the block's key. */
  rangeOf(name: string): Range {
    return this.value(name) ?? this.at;
  }

  /** The option's value, else its default. */
  scalar(name: string): Scalar | undefined {
    const option = this.known(name);
    const value = this.value(name);
    const scalar = value && scalarOf(option, value);
    if (value && scalar === undefined) this.refuse(name, value);
    return scalar ?? (option.default === undefined ? undefined : parseScalar(option, option.default));
  }

  text(name: string): string | undefined {
    const scalar = this.scalar(name);
    return scalar === undefined ? undefined : String(scalar);
  }

  number(name: string): number | undefined {
    const scalar = this.scalar(name);
    return typeof scalar === 'number' ? scalar : undefined;
  }

  isOn(name: string): boolean {
    return this.scalar(name) === true;
  }

  list(name: string): readonly ConfigValue[] | undefined {
    const value = fromJsonText(this.value(name));
    if (value?.kind === 'list') return value.items;
    if (value) this.refuse(name, value);
    return undefined;
  }

  /** The items of a list, or a single value as a list of one. */
  items(name: string): readonly ConfigValue[] {
    const value = this.value(name);
    if (!value) return [];
    return value.kind === 'list' ? value.items : [value];
  }

  block(name: string): Block | undefined {
    const entry = this.entry(name);
    const value = fromJsonText(entry?.value);
    if (entry && value?.kind === 'object')
      return new Block(value, this.known(name), entry.key, this.findings);
    if (entry) this.refuse(name, entry.value);
    return undefined;
  }

  /** The blocks inside one whose keys the user names. */
  namedBlocks(): [name: string, block: Block][] {
    return [...this.object.entries.keys()].flatMap((name): [string, Block][] => {
      const block = this.block(name);
      return block ? [[name, block]] : [];
    });
  }

  /** The objects of a list. */
  blocks(name: string): Block[] {
    return (this.list(name) ?? []).flatMap((item) => {
      if (item.kind === 'object') return new Block(item, this.known(name), item, this.findings);
      this.findings.error(item, 'bad-option', `Each item of ${name} must be a block in { }.`);
      return [];
    });
  }

  /** Reports the keys that the catalogue lacks, ending each message with what becomes of them. */
  reportUnknown(severity: 'warning' | 'error' = 'warning', consequence = ', and is ignored'): void {
    const names = (this.option.options ?? []).map(({ name }) => name);
    for (const [name, { key, value }] of this.unknownEntries(this.object, '')) {
      const isStray =
        severity === 'warning' &&
        !this.findings.substitutedKeys.has(name) &&
        (statesExpectation(name, value) || (this.option.name === 'bench' && namesExpectation(name)));
      const level = isStray ? 'error' : severity;
      const [head = '', ...rest] = name.split('.');
      if (rest.length > 0 && optionIn(this.option, head)?.options) {
        this.findings[level](
          key,
          'dotted-key',
          `A dot does not nest: "${name}" is one key, unrelated to ${head}${consequence}. Write ${head} { ${rest.join('.')} ... }.`,
          this.findings.fixes.nest(key, head, rest.join('.')),
        );
        continue;
      }
      const meant = nearestName(name, names);
      const isFree = meant !== undefined && this.object.entries.has(name) && !this.object.entries.has(meant);
      this.findings[level](
        key,
        'unknown-option',
        `"${name}" is not an option of ${this.option.name}${consequence}.${didYouMean(meant)}${isStray ? strayExpectationAdvice : ''}`,
        isFree ? this.findings.fixes.respell(key, name, meant) : undefined,
      );
    }
  }

  private *unknownEntries(object: ConfigObject, prefix: string): Generator<[string, ConfigEntry]> {
    for (const [key, entry] of object.entries) {
      const name = prefix + key;
      if (optionIn(this.option, name)) continue;
      const nests = this.option.options?.some((option) => option.name.startsWith(`${name}.`));
      if (nests && entry.value.kind === 'object') yield* this.unknownEntries(entry.value, `${name}.`);
      else yield [name, entry];
    }
  }

  private known(name: string): Option {
    const option = optionIn(this.option, name);
    if (!option) throw new Error(`The catalogue has no option ${name} in ${this.option.name}.`);
    return option;
  }

  private refuse(name: string, value: ConfigValue): void {
    const option = this.known(name);
    const meant = value.kind === 'string' ? nearestName(textOf(value), option.values ?? []) : undefined;
    const message = `${name} must be ${expectedOf(option)}, not ${describeValue(value)}.`;
    this.findings.error(
      value,
      'bad-option',
      message,
      this.findings.fixes.respell(value, textOf(value), meant),
    );
  }
}
