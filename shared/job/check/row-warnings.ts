import type { ConfigList, ConfigNumber, ConfigValue } from '../../hocon/value';
import { toBase64 } from '../../schema/base64';
import { withoutTrailingZeros, readDecimal } from '../../schema/big-decimal';
import type { DataType, Field } from '../../schema/data-type';
import { fitsShapeOf, type Moment, parseMoment, type TemporalKind } from '../../schema/date-time';
import { plainDecimal, parseDouble, parseFloat32 } from '../../schema/java-number';
import { javaTrim, utf8 } from '../../schema/java-text';
import type { RowFault } from '../../schema/read-row';
import { describeValue, fieldValue, textOf } from '../../schema/read-value';
import { rowKinds } from '../../schema/row';
import { printType } from '../../schema/type-text';
import type { QuickFix } from '../../text/diagnostic';
import { counted } from '../../text/figures';
import type { Range } from '../../text/range';
import type { JobFindings } from '../../options/fixes';
import { didYouMean, nearestName } from '../../text/spelling';

interface DateColumn {
  readonly kind: TemporalKind;
  readonly cells: { readonly value: ConfigValue; readonly moment: Moment }[];
}

function isSpecialNumber(text: string): boolean {
  const number = parseDouble(text) ?? 0;
  return !Number.isFinite(number) || Object.is(number, -0);
}

/** Warns of what SeaTunnel does to the values of one source's listed rows without a word. */
export class RowWarnings {
  private readonly dateColumns = new Map<string, DateColumn>();
  private readonly reported = new Map<string, number>();
  private readonly hasDecimal: boolean;
  private row = 0;

  constructor(
    private readonly fields: readonly Field[],
    private readonly findings: JobFindings,
  ) {
    this.hasDecimal = printType({ kind: 'row', fields }).includes('decimal(');
  }

  check(written: ConfigValue, row: number): void {
    this.row = row;
    this.checkFields(written, this.fields, '');
  }

  /** Reports what shows only over a whole column. */
  finish(): void {
    for (const [name, { kind, cells }] of this.dateColumns) {
      const [first] = cells;
      const odd = first && cells.find(({ moment }) => !fitsShapeOf(first.moment, moment));
      if (!odd) continue;
      const hasFraction = cells.some(({ moment }) => moment.hasFraction);
      const edits = cells.flatMap(({ value, moment }, index) => {
        const text = moment.text + (index === 0 && hasFraction && !moment.text.includes('.') ? '.000' : '');
        return text === textOf(value) || text === ''
          ? []
          : [{ start: value.start, end: value.end, text: `"${text}"` }];
      });
      const shape = ({ shape: pattern, hasFraction: fraction }: Moment): string =>
        pattern + (fraction ? '.SSS' : '');
      this.findings.warning(
        odd.value,
        'mixed-date-shapes',
        `SeaTunnel fails on this ${kind}: it reads all of "${name}" in the shape of its first value, ${shape(first.moment)}, and this one is ${shape(odd.moment)}.`,
        cells.every(({ value }) => value.origin === 'literal')
          ? { title: `Write all of "${name}" in one shape`, edits }
          : undefined,
      );
    }
  }

  fixFor({ code, at, refusedBy }: RowFault): QuickFix | undefined {
    if (at.kind !== 'string') return undefined;
    if (code === 'bad-row-kind')
      return this.findings.fixes.respell(at, at.value, nearestName(at.value, rowKinds));
    return refusedBy === 'bytes'
      ? this.findings.fixes.replace(at, 'Encode this text as base64', `"${toBase64(utf8(at.value))}"`)
      : undefined;
  }

  /** One kind of warning may not use up the room of the others. */
  private warn(at: Range, code: string, message: string, fix?: QuickFix): void {
    const count = this.reported.get(code) ?? 0;
    this.reported.set(code, count + 1);
    if (count < 10) this.findings.warning(at, code, `Row ${this.row}: ${message}`, fix);
  }

  private checkFields(row: ConfigValue, fields: readonly Field[], prefix: string): void {
    const missing: string[] = [];
    fields.forEach(({ name, type }, position) => {
      const value = fieldValue(row, name, position);
      if (value) this.checkValue(value, type, prefix + name);
      else missing.push(name);
    });
    const [surplus, last] = row.kind === 'list' ? [row.items[fields.length], row.items.at(-1)] : [];
    if (row.kind === 'list' && surplus && last) {
      const message = `there are ${counted(row.items.length, 'value')} for ${counted(fields.length, 'field')}, so the rest is dropped.`;
      this.warn(
        row.origin === 'literal' ? { start: surplus.start, end: last.end } : row,
        'surplus-value',
        message,
      );
    }
    if (row.kind === 'object' && row.entries.size > fields.length - missing.length) {
      for (const [name, { key }] of row.entries) {
        if (fields.some((field) => field.name === name)) continue;
        const meant = nearestName(name, missing);
        const fix = this.findings.fixes.respell(key, name, meant);
        this.warn(
          key,
          'surplus-value',
          `"${prefix + name}" is not in the schema, so its value is dropped.${didYouMean(meant)}`,
          fix,
        );
      }
    }
    if (missing.length > 0) {
      const names =
        missing
          .slice(0, 5)
          .map((name) => `"${prefix + name}"`)
          .join(', ') + (missing.length > 5 ? ' and more' : '');
      this.warn(
        row,
        'missing-value',
        `there is no value for ${names}, so null is used. Write null to say so.`,
      );
    }
  }

  private checkValue(value: ConfigValue, type: DataType, name: string): void {
    if (value.kind === 'null') return;
    switch (type.kind) {
      case 'boolean':
        return this.checkBoolean(value, name);
      case 'bytes':
        if (value.kind === 'list') return this.checkByteList(value, name);
        if (value.kind === 'string') return;
        return this.warn(
          value,
          'value-dropped',
          `"${name}" takes base64 text, so ${describeValue(value)} becomes null.`,
        );
      case 'date':
      case 'timestamp':
        return this.checkDate(value, type.kind, name);
      case 'array':
        if (value.kind === 'object' && value.entries.size > 0)
          return this.warn(
            value,
            'read-otherwise',
            `"${name}" takes a list. Sinkbench sends an empty one for this object, and SeaTunnel a null for each key.`,
          );
        if (
          value.kind === 'list' &&
          type.element.kind === 'map' &&
          value.items.some(({ kind }) => kind === 'null')
        )
          this.warn(
            value,
            'fails-in-seatunnel',
            `SeaTunnel fails on a null in an array of maps such as "${name}".`,
          );
        if (value.kind === 'list')
          return value.items.forEach((item) => this.checkValue(item, type.element, name));
        return this.warn(
          value,
          'value-dropped',
          `"${name}" takes a list, so ${describeValue(value)} becomes an empty one.`,
        );
      case 'map':
        if (
          value.kind === 'object' &&
          ['float', 'double'].includes(type.key.kind) &&
          [...value.entries.keys()].some(isSpecialNumber)
        )
          this.warn(
            value,
            'read-otherwise',
            `SeaTunnel prints a key of "${name}" that is NaN, infinite or -0.0 in another way than Sinkbench does.`,
          );
        if (value.kind === 'object')
          return value.entries.forEach((entry) => this.checkValue(entry.value, type.value, name));
        return this.warn(
          value,
          'value-dropped',
          `"${name}" takes an object, so ${describeValue(value)} becomes an empty map.`,
        );
      case 'row':
        return this.checkFields(value, type.fields, `${name}.`);
      default:
        if (value.kind === 'number') this.checkNumber(value, type, name);
    }
  }

  private checkBoolean(value: ConfigValue, name: string): void {
    const word = javaTrim(textOf(value)).toLowerCase();
    if (word === 'true' || word === 'false') return;
    const meant = ['yes', 'y', 'on', '1', 't'].includes(word) ? 'true' : 'false';
    const message = `"${name}" reads ${describeValue(value)} as false, because only true is true.`;
    this.warn(
      value,
      'read-as-false',
      message,
      this.findings.fixes.replace(value, `Change to ${meant}`, meant),
    );
  }

  private checkByteList(list: ConfigList, name: string): void {
    const bytes = list.items.map((item) =>
      item.kind === 'number' && item.origin === 'literal' ? Number(item.value) : NaN,
    );
    const isWritten = bytes.every((byte) => Number.isInteger(byte) && byte >= -128 && byte <= 255);
    const fix = isWritten
      ? this.findings.fixes.replace(
          list,
          'Write the bytes as base64',
          `"${toBase64(Uint8Array.from(bytes))}"`,
        )
      : undefined;
    this.warn(
      list,
      'byte-list',
      `Sinkbench sends "${name}" as these bytes, but SeaTunnel reads a list of bytes as null. Write base64.`,
      fix,
    );
  }

  private checkDate(value: ConfigValue, kind: TemporalKind, name: string): void {
    const moment = parseMoment(kind, textOf(value));
    if (!moment) return;
    if (moment.text === '')
      this.warn(value, 'value-dropped', `"${name}" takes a date, so a time of day becomes null.`);
    if (moment.clamped)
      this.warn(value, 'date-clamped', `that month has no such day, so "${name}" becomes its last day.`);
    const column = this.dateColumns.get(name) ?? { kind, cells: [] };
    column.cells.push({ value, moment });
    this.dateColumns.set(name, column);
  }

  private checkNumber(value: ConfigNumber, { kind }: DataType, name: string): void {
    const read = textOf(value);
    if (this.hasDecimal && typeof value.value === 'number') {
      const asDecimal = withoutTrailingZeros(readDecimal(read) ?? '0');
      if (
        kind === 'string'
          ? asDecimal !== read
          : kind === 'float' && parseFloat32(read) !== Math.fround(value.value)
      )
        this.warn(
          value,
          'read-otherwise',
          `beside a decimal column, SeaTunnel reads this number as the decimal ${asDecimal}, so "${name}" differs. Put it in quotes.`,
        );
    }
    if (value.origin !== 'literal') return;
    if (
      (kind === 'int' || kind === 'bigint') &&
      typeof value.value === 'number' &&
      !Number.isInteger(value.value)
    ) {
      this.warn(
        value,
        'digits-lost',
        `"${name}" is ${kind}, so the fraction of ${value.spelling} is cut off.`,
      );
    } else if (
      read !== value.spelling &&
      (kind === 'string' || (kind === 'decimal' && plainDecimal(read) !== plainDecimal(value.spelling)))
    ) {
      const message = `without quotes ${value.spelling} is read as the number ${read}. Quote it to keep every digit of "${name}".`;
      this.warn(
        value,
        'digits-lost',
        message,
        this.findings.fixes.replace(value, 'Put it in quotes', `"${value.spelling}"`),
      );
    }
  }
}
