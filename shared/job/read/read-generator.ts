import type { ConfigValue } from '../../hocon/value';
import type { DataType, Field } from '../../schema/data-type';
import { utf8 } from '../../schema/java-text';
import { BadValue, integerLimits, readValue, textOf } from '../../schema/read-value';
import type { Value } from '../../schema/row';
import type { Block } from '../../options/block';
import { momentParts, numberKinds } from '../catalogue/fake-source';
import type { ColumnRule, Generator, MomentPart, NumberKind } from '../generator';
import type { Schema } from './read-schema';

const greatest = { ...integerLimits, float: Math.fround(3.4028235e38), double: Number.MAX_VALUE };

/** A generated row obeys the same limit as a record of a fixture. */
const largestRow = 64 * 2 ** 20;

function typed(block: Block, name: string, value: ConfigValue, type: DataType): Value {
  try {
    return readValue(value, type, new Date());
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    block.findings.error(error.value, 'bad-option', `In ${name}, ${error.message}.`);
    return null;
  }
}

function readRange(table: Block, kind: NumberKind): [number | bigint, number | bigint] {
  const bound = (name: string): number | bigint | undefined => {
    const value = table.value(name);
    const number = value && table.number(name) !== undefined ? typed(table, name, value, { kind }) : null;
    return typeof number === 'number' || typeof number === 'bigint' ? number : undefined;
  };
  const range: [number | bigint, number | bigint] = [
    bound(`${kind}.min`) ?? 0,
    bound(`${kind}.max`) ?? greatest[kind],
  ];
  if (range[0] > range[1])
    table.findings.error(
      table.rangeOf(`${kind}.min`),
      'bad-option',
      `${kind}.min is above ${kind}.max. Lower it.`,
    );
  return range;
}

function readTemplate(table: Block, kind: NumberKind | 'string'): Value[] {
  const name = `${kind}.template`;
  const values = (table.list(name) ?? []).map((item) => typed(table, name, item, { kind }));
  if (table.text(`${kind}.fake.mode`) === 'template' && values.length === 0) {
    table.findings.error(
      table.rangeOf(`${kind}.fake.mode`),
      'missing-option',
      `${kind}.fake.mode is template, so ${name} needs at least one value.`,
    );
  }
  return values;
}

function readMomentTemplate(table: Block, part: MomentPart): Value[] {
  const name = `${part}.template`;
  const [least, most] = momentParts[part];
  return (table.list(name) ?? []).map((item) => {
    const number = /^\d+$/.test(textOf(item)) ? Number(textOf(item)) : NaN;
    if (!(number >= least && number <= most))
      table.findings.error(item, 'bad-option', `${name} takes whole numbers from ${least} to ${most}.`);
    return number;
  });
}

function readColumnRule(table: Block, schema: Schema, { name, type }: Field): ColumnRule | undefined {
  const column = schema.columns.get(name);
  const value = column?.value('defaultValue');
  if (value && type.kind === 'bytes') return { kind: 'fixed', value: utf8(textOf(value)).slice() };
  if (value) {
    typed(table, `the defaultValue of "${name}"`, value, type);
    return { kind: 'default', value };
  }
  const counts = (type.kind === 'int' || type.kind === 'bigint') && schema.table.primaryKey.includes(name);
  if (counts && table.isOn('auto.increment.enabled')) {
    const written = table.value('auto.increment.start');
    const start = written && typed(table, 'auto.increment.start', written, type);
    return { kind: 'counter', start: BigInt(String(start ?? 1)) };
  }
  const length = type.kind === 'string' ? column?.number('columnLength') : undefined;
  return length === undefined ? undefined : { kind: 'letters', length };
}

function sizeOf(type: DataType, generator: Generator): number {
  switch (type.kind) {
    case 'string':
      return 1 + generator.stringLength;
    case 'bytes':
      return 1 + generator.bytesLength;
    case 'decimal':
      return 1 + type.precision + type.scale;
    case 'array':
      return 1 + generator.arraySize * sizeOf(type.element, generator);
    case 'map':
      return 1 + generator.mapSize * (sizeOf(type.key, generator) + sizeOf(type.value, generator));
    case 'row':
      return type.fields.reduce((sum, field) => sum + sizeOf(field.type, generator), 1);
    default:
      return 8;
  }
}

export function readGenerator(table: Block, schema: Schema): Generator {
  const templates = [
    ...[...numberKinds, 'string' as const].map((kind) => [kind, readTemplate(table, kind)] as const),
    ...(Object.keys(momentParts) as MomentPart[]).map(
      (part) => [part, readMomentTemplate(table, part)] as const,
    ),
  ];
  const rules = schema.fields.flatMap((field) => {
    const rule = readColumnRule(table, schema, field);
    return rule ? [[field.name, rule] as const] : [];
  });
  const generator: Generator = {
    stringLength: table.number('string.length') ?? 0,
    bytesLength: table.number('bytes.length') ?? 0,
    arraySize: table.number('array.size') ?? 0,
    mapSize: table.number('map.size') ?? 0,
    ranges: new Map(numberKinds.map((kind) => [kind, readRange(table, kind)])),
    templates: new Map(templates.filter(([, values]) => values.length > 0)),
    columns: new Map(rules),
  };
  const letters = rules.reduce((sum, [, rule]) => sum + (rule.kind === 'letters' ? rule.length : 0), 0);
  if (letters + sizeOf({ kind: 'row', fields: schema.fields }, generator) > largestRow) {
    table.findings.error(
      table.at,
      'row-too-large',
      'A generated row would be over the limit of 64 MiB. Lower its lengths and sizes.',
    );
  }
  return generator;
}
