import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import type { GeneratedRows, Source } from '../../../shared/job/job';
import type { Generator, MomentPart, NumberKind } from '../../../shared/job/generator';
import { readDecimal } from '../../../shared/schema/big-decimal';
import type { DataType, Field } from '../../../shared/schema/data-type';
import { daysInMonth, printDate, printTime } from '../../../shared/schema/date-time';
import { hashOrderedMap, stringHash } from '../../../shared/schema/hash-order';
import { readValue } from '../../../shared/schema/read-value';
import type { Row, Value } from '../../../shared/schema/row';
import { batchSize, type RowContext, type RowReader } from './row-reader';

const letters = Buffer.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz');
const digits = Buffer.from('0123456789');

/** Makes the random values of one pass over a source. */
class RandomValues {
  private drawn = 0;

  constructor(
    private readonly generator: Generator,
    private readonly random: RandomGenerator,
    private readonly clock: Date,
  ) {}

  /** A measure of the work done so far: the characters and numbers drawn. */
  get work(): number {
    return this.drawn;
  }

  column({ name, type }: Field, firstRow: number): () => Value {
    const rule = this.generator.columns.get(name);
    if (!rule) return this.maker(type);
    if (rule.kind === 'letters')
      return this.templated('string') ?? (() => this.characters(letters, rule.length).toString('latin1'));
    if (rule.kind === 'counter') {
      let next = rule.start + BigInt(firstRow);
      return type.kind === 'bigint'
        ? () => BigInt.asIntN(64, next++)
        : () => Number(BigInt.asIntN(32, next++));
    }
    const value = rule.kind === 'fixed' ? rule.value : readValue(rule.value, type, this.clock);
    return () => value;
  }

  private maker(type: DataType): () => Value {
    const { stringLength, bytesLength, arraySize, mapSize } = this.generator;
    switch (type.kind) {
      case 'null':
        return () => null;
      case 'boolean':
        return () => this.between(0, 1) === 1;
      case 'string':
        return this.templated('string') ?? (() => this.characters(letters, stringLength).toString('latin1'));
      case 'bytes':
        return () => this.characters(letters, bytesLength);
      case 'decimal': {
        const whole = Math.max(0, type.precision - type.scale);
        return () =>
          readDecimal(`0${this.characters(digits, whole)}.${this.characters(digits, type.scale)}`) ?? '0';
      }
      case 'date':
        return () => this.date();
      case 'time':
        return () => this.time();
      case 'timestamp':
        return () => `${this.date()}T${this.time()}`;
      case 'array': {
        const element = this.maker(type.element);
        return () => Array.from({ length: arraySize }, element);
      }
      case 'map': {
        const [key, value] = [this.maker(type.key), this.maker(type.value)];
        return () =>
          hashOrderedMap(new Map(Array.from({ length: mapSize }, () => [key(), value()])), type.key);
      }
      case 'row': {
        const makers = type.fields.map((field) => this.maker(field.type));
        return () => makers.map((make) => make());
      }
      default:
        return this.templated(type.kind) ?? this.ranged(type.kind);
    }
  }

  private ranged(kind: NumberKind): () => Value {
    const [least = 0, greatest = 0] = this.generator.ranges.get(kind) ?? [];
    const [from, to] = [Number(least), Number(greatest)];
    if (kind === 'bigint') {
      const [first, last] = [BigInt(least), BigInt(greatest) - 1n];
      return () => (last < first ? first : uniformBigInt(this.random, first, last));
    }
    if (kind !== 'float' && kind !== 'double') return () => this.between(from, Math.max(from, to - 1));
    const round = kind === 'float' ? Math.fround : Number;
    return () => {
      const value = round(from + (to - from) * uniformFloat64(this.random));
      return value < to ? value : from;
    };
  }

  private templated(name: NumberKind | 'string' | MomentPart): (() => Value) | undefined {
    const values = this.generator.templates.get(name);
    return values && (() => values[this.between(0, values.length - 1)] ?? null);
  }

  private part(name: MomentPart, least: number, greatest: number): number {
    return Number(this.templated(name)?.() ?? this.between(least, greatest));
  }

  private date(): string {
    const year = this.part('date.year', this.clock.getFullYear(), this.clock.getFullYear());
    const month = this.part('date.month', 1, 12);
    return printDate(year, month, Math.min(this.part('date.day', 1, 28), daysInMonth(year, month)));
  }

  private time(): string {
    return printTime(
      this.part('time.hour', 0, 23),
      this.part('time.minute', 0, 59),
      this.part('time.second', 0, 59),
    );
  }

  private characters(alphabet: Buffer, length: number): Buffer {
    const text = Buffer.allocUnsafe(length);
    for (let index = 0; index < length; index++)
      text[index] = alphabet[this.between(0, alphabet.length - 1)] ?? 0;
    return text;
  }

  private between(least: number, greatest: number): number {
    this.drawn++;
    return uniformInt(this.random, least, greatest);
  }
}

/** Large rows come in smaller batches. */
const workInBatch = 256 * 1024;

/** Where a pass stood before one of its rows. */
interface Bookmark {
  readonly index: number;
  readonly random: RandomGenerator;
}

const rowsBetweenBookmarks = 4096;

export interface GeneratedReader extends RowReader {
  /**
   * Batches that start at or before the row at `index`, each with the index of its first row. Every row depends on
   * those before it, so this leaves bookmarks, from which a later call goes on.
   */
  batchesNear(index: number): Iterable<{ readonly first: number; readonly rows: readonly Row[] }>;
}

export function generatedRows(
  { count, generator }: GeneratedRows,
  source: Source,
  { seed, clock }: RowContext,
): GeneratedReader {
  const seeded = xoroshiro128plus(stringHash(`${seed} ${source.name}`));
  // Neighbouring seeds start out alike.
  seeded.jump();
  const start: Bookmark = { index: 0, random: seeded };
  const bookmarks = [start];
  return {
    total: count,
    *batches() {
      for (const { rows } of this.batchesNear(0)) yield rows;
    },
    *batchesNear(wanted) {
      const from = bookmarks.findLast(({ index }) => index <= wanted) ?? start;
      const random = from.random.clone();
      const values = new RandomValues(generator, random, clock);
      const makers = source.fields.map((field) => values.column(field, from.index));
      for (let first = from.index; first < count;) {
        if (first >= (bookmarks.at(-1)?.index ?? 0) + rowsBetweenBookmarks)
          bookmarks.push({ index: first, random: random.clone() });
        const rows: Row[] = [];
        const most = Math.min(batchSize, count - first);
        const enough = values.work + workInBatch;
        while (rows.length < most && values.work < enough)
          rows.push({ kind: 'INSERT', values: makers.map((make) => make()) });
        yield { first, rows };
        first += rows.length;
      }
    },
  };
}
