import type { Block } from '../../options/block';
import type { ConfigValue } from '../../hocon/value';
import { textOf } from '../../schema/read-value';
import { jsonWriter } from '../../message/json-payload';
import { option } from '../../options/option';
import { failureOf } from '../../run/failure';
import type { Field, DataType } from '../../schema/data-type';
import { fromUtf8 } from '../../schema/java-text';
import { describeValue, readValue, BadValue } from '../../schema/read-value';
import type { Value, Row } from '../../schema/row';
import { readType, BadType } from '../../schema/type-text';
import { RowError, type TransformPlugin } from '../transform';
import { type JaywayPath, compileJaywayPath } from './jayway-path';
import { jsonScalar } from './json-document';
import { type FoundField, requiredField, allOf } from './read-options';
import { adding } from './steps';

interface PathColumn extends Field {
  readonly source: FoundField;
  readonly path: string;
  readonly find: JaywayPath;
  readonly onError: string | undefined;
}

const columnWays = ['FAIL', 'SKIP', 'SKIP_ROW'];

/** Gives a field's value as JSON text. A nested row is a list by position. */
function jsonTextOf({ name, type }: Field): (value: Value) => string {
  if (type.kind === 'string') return String;
  if (type.kind === 'bytes') return (value) => fromUtf8(value as Uint8Array);
  if (type.kind === 'map' || type.kind === 'array') return jsonWriter(type);
  const writers = type.kind === 'row' ? type.fields.map((field) => jsonWriter(field.type)) : undefined;
  return (row) => {
    if (!writers) throw new RowError(`"${name}" is ${type.kind}, which holds no JSON.`);
    return `[${writers.map((write, at) => write((row as readonly Value[])[at] ?? null)).join(',')}]`;
  };
}

function columnsOf(column: Block, fields: readonly Field[]): (PathColumn | undefined)[] {
  const { findings } = column;
  column.reportUnknown();
  const source = requiredField(column, fields, 'src_field');
  const [paths, names, types] = ['path', 'dest_field', 'dest_type'].map((name) => column.items(name)) as [
    ConfigValue[],
    ConfigValue[],
    ConfigValue[],
  ];
  const way = column.value('column_error_handle_way');
  const onError = way && textOf(way);
  if (way && !columnWays.includes(textOf(way)))
    return [
      void findings.error(
        way,
        'bad-option',
        `column_error_handle_way must be ${columnWays.join(', ')}, in upper case.`,
      ),
    ];
  if (paths.length === 0 || names.length !== paths.length || Math.max(types.length, 1) !== paths.length)
    return [
      void findings.error(
        column.at,
        'bad-option',
        'A column needs path and dest_field. As lists, they and dest_type must have one length.',
      ),
    ];
  return paths.map((path, at) => {
    const [name, written] = [names[at], types[at]];
    try {
      const type: DataType = written ? readType(written) : { kind: 'string' };
      return (
        source &&
        name && {
          name: textOf(name),
          type,
          source,
          path: textOf(path),
          find: compileJaywayPath(textOf(path)),
          onError,
        }
      );
    } catch (error) {
      if (error instanceof BadType)
        findings.error(written ?? column.at, 'bad-type', `In dest_type, ${error.message}.`);
      else
        findings.error(
          path,
          'bad-option',
          `Sinkbench cannot read the path ${describeValue(path)}. ${failureOf(error).message}`,
        );
      return undefined;
    }
  });
}

/** A long fraction stays exact in a decimal. Any other goes through a double, as in SeaTunnel. */
function converted(found: ConfigValue, { name, type }: Field): Value {
  const isLong = found.kind === 'number' && type.kind === 'decimal' && found.spelling.length > 18;
  try {
    return readValue(
      isLong ? { ...found, kind: 'string', value: found.spelling, quoted: true } : found,
      type,
      new Date(0),
    );
  } catch (error) {
    throw error instanceof BadValue ? new RowError(`For "${name}", ${error.message}.`) : error;
  }
}

export const jsonPath: TransformPlugin = {
  name: 'JsonPath',
  meaning: 'Adds fields with values that are found in JSON.',
  options: [
    option('columns', 'list', 'Each new field, as { src_field, path, dest_field }.', {
      required: true,
      options: [
        option('src_field', 'field', 'The field that holds the JSON.', { required: true }),
        option('path', 'string', 'Such as "$.items[0].sku", or a list of paths.', { required: true }),
        option('dest_field', 'string', "The new field's name, or a list of them.", { required: true }),
        option('dest_type', 'type', 'Its type, or a list of them.', { default: 'string' }),
        option(
          'column_error_handle_way',
          'enum',
          'For a missing path or broken JSON: SKIP gives null, and SKIP_ROW drops the row.',
          { values: columnWays },
        ),
      ],
    }),
    option('row_error_handle_way', 'enum', 'SKIP drops a row with a missing path or broken JSON.', {
      values: ['FAIL', 'SKIP'],
      default: 'FAIL',
    }),
  ],
  read(block, { fields }) {
    const skipsRows = block.text('row_error_handle_way') === 'SKIP';
    const columns = allOf(block.blocks('columns').flatMap((column) => columnsOf(column, fields)))?.map(
      (column) => ({
        ...column,
        jsonText: jsonTextOf(column.source),
        onError: column.onError ?? (skipsRows ? 'SKIP_ROW' : 'FAIL'),
      }),
    );
    if (columns?.length === 0)
      block.findings.error(
        block.rangeOf('columns'),
        'missing-option',
        'JsonPath needs at least one item in columns.',
      );
    if (!columns?.length) return undefined;

    /** Gives the new values, or the reason for dropping the row. */
    const compute = ({ values }: Row): Value[] | string => {
      const computed: Value[] = [];
      for (const column of columns) {
        const { source, path, onError } = column;
        const value = values[source.position] ?? null;
        const text = value === null ? 'null' : column.jsonText(value);
        let found: ConfigValue | undefined;
        let trouble = `"${source.name}" has nothing at ${path}.`;
        try {
          found = value === null ? jsonScalar(text) : column.find(text);
        } catch {
          trouble = `"${source.name}" is not JSON.`;
        }
        if (!found && onError === 'FAIL') throw new RowError(trouble);
        if (!found && onError === 'SKIP_ROW') return trouble;
        computed.push(found ? converted(found, column) : null);
      }
      return computed;
    };
    const valuesOf = (row: Row): Value[] | undefined => {
      const computed = compute(row);
      return typeof computed === 'string' ? undefined : computed;
    };
    return {
      ...adding(fields, columns, valuesOf),
      usesPatterns: columns.some(({ path }) => path.includes('=~')),
      whyDropped: columns.some(({ onError }) => onError === 'SKIP_ROW')
        ? (row) => String(compute(row))
        : undefined,
    };
  },
};
