// A bare Avro datum, written and shown as plain JSON: bytes are base64, and a union's value needs no wrapper.
import type { Type, types } from 'avsc';
import { stringify } from 'lossless-json';
import { PayloadMisfit, type PayloadFormat, type PayloadPath } from '../../../shared/message/payload-codec';
import { fromBase64 } from '../../../shared/schema/base64';
import { counted } from '../../../shared/text/figures';
import { isRecord, jsonFloat, jsonNumber, mapValues, parsePayload } from './exact-json';
import { avro as avroLibrary } from './libraries.cjs';

const expectedWords: Readonly<Record<string, string>> = {
  int: 'a 32-bit whole number',
  'abstract:long': 'a 64-bit whole number',
  float: 'a number',
  double: 'a number',
  boolean: 'true or false',
  string: 'text',
  bytes: 'base64 text',
  array: 'a list',
  map: 'an object',
  record: 'an object',
};

const branchesOf = (type: Type): Type[] => (type as types.WrappedUnionType).types;
const fieldsOf = (type: Type): types.Field[] => (type as types.RecordType).fields;
const itemsOf = (type: Type): Type => (type as types.ArrayType).itemsType;
const valuesOf = (type: Type): Type => (type as types.MapType).valuesType as Type;

function expected(type: Type): string {
  if (type.typeName === 'enum') return `one of ${(type as types.EnumType).symbols.join(', ')}`;
  if (type.typeName === 'fixed') return `${counted((type as types.FixedType).size, 'byte')} in base64`;
  if (type.typeName === 'union:wrapped') return branchesOf(type).map(expected).join(' or ');
  return expectedWords[type.typeName] ?? type.typeName;
}

function scalarOf({ typeName }: Type, value: unknown): unknown {
  if (typeName === 'abstract:long') return Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeName === 'float' || typeName === 'double') {
    if (/^(NaN|-?Infinity)$/.test(String(value))) return Number(value);
    const number = typeof value === 'bigint' ? Number(value) : value;
    return Number.isFinite(typeName === 'float' ? Math.fround(Number(number)) : number) ? number : undefined;
  }
  if (typeName !== 'bytes' && typeName !== 'fixed') return typeof value === 'bigint' ? undefined : value;
  const bytes = typeof value === 'string' ? fromBase64(value) : undefined;
  return bytes && Buffer.from(bytes);
}

/** The first branch that takes the value wins, unless the value names its branch as `{"long": 5}` does. */
function unionOf(type: Type, value: unknown, path: PayloadPath): unknown {
  const branches = branchesOf(type);
  if (value === null && branches.some(({ typeName }) => typeName === 'null')) return null;
  const [only, ...more] = isRecord(value) ? Object.entries(value) : [];
  const named = more.length === 0 && branches.find(({ branchName }) => branchName === only?.[0]);
  const tries = branches.flatMap((branch) => (branch.typeName === 'null' ? [] : [[branch, value] as const]));
  let deepest: PayloadMisfit | undefined;
  for (const [branch, given] of named ? [[named, only?.[1]] as const, ...tries] : tries) {
    try {
      return { [branch.branchName ?? '']: datumOf(branch, given, path) };
    } catch (error) {
      if (!(error instanceof PayloadMisfit)) throw error;
      if (error.path.length > (deepest?.path ?? path).length) deepest = error;
    }
  }
  throw deepest ?? new PayloadMisfit(path, `expected ${expected(type)}`);
}

function recordOf(type: Type, value: Record<string, unknown>, path: PayloadPath): unknown {
  const record: Record<string, unknown> = {};
  for (const key in value)
    if (!(type as types.RecordType).field(key)?.type)
      throw new PayloadMisfit([...path, key], 'unknown field');
  for (const field of fieldsOf(type)) {
    const { name } = field;
    record[name] = Object.hasOwn(value, name)
      ? datumOf(field.type, value[name], [...path, name])
      : field.defaultValue();
    if (record[name] === undefined)
      throw new PayloadMisfit([...path, name], 'it is missing, and has no default');
  }
  return record;
}

function datumOf(type: Type, value: unknown, path: PayloadPath): unknown {
  const { typeName } = type;
  if (typeName === 'union:wrapped') return unionOf(type, value, path);
  if (typeName === 'record' && isRecord(value)) return recordOf(type, value, path);
  if (typeName === 'array' && Array.isArray(value))
    return value.map((item, index) => datumOf(itemsOf(type), item, [...path, String(index)]));
  if (typeName === 'map' && isRecord(value))
    return mapValues(value, (item, key) => datumOf(valuesOf(type), item, [...path, key]));
  const scalar = scalarOf(type, value);
  if (typeName !== 'record' && type.isValid(scalar)) return scalar;
  throw new PayloadMisfit(path, `expected ${expected(type)}`);
}

function plainOf(type: Type, datum: unknown): unknown {
  if (typeof datum === 'number') return type.typeName === 'float' ? jsonFloat(datum) : jsonNumber(datum);
  if (Buffer.isBuffer(datum)) return datum.toString('base64');
  if (Array.isArray(datum)) return datum.map((item) => plainOf(itemsOf(type), item));
  if (!isRecord(datum)) return datum;
  if (type.typeName === 'map') return mapValues(datum, (item) => plainOf(valuesOf(type), item));
  if (type.typeName === 'record')
    return Object.fromEntries(
      fieldsOf(type).map((field) => [field.name, plainOf(field.type, datum[field.name])]),
    );
  const [name = ''] = Object.keys(datum);
  const branches = branchesOf(type).filter(({ typeName }) => typeName !== 'null');
  const plain = plainOf(branches.find(({ branchName }) => branchName === name) ?? type, datum[name]);
  // A value that an earlier branch would take keeps its wrapper, so that it is sent again as it came.
  return branches.length === 1 || name in (unionOf(type, parsePayload(stringify(plain) ?? ''), []) as object)
    ? plain
    : { [name]: plain };
}

function loadSchema(text: string): Type {
  const { avro } = avroLibrary();
  const long = avro.builtins.LongType.__with({
    fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
    toBuffer(value: bigint) {
      const bytes = Buffer.allocUnsafe(8);
      bytes.writeBigInt64LE(value);
      return bytes;
    },
    fromJSON: BigInt,
    toJSON: Number,
    isValid: (value: unknown) => typeof value === 'bigint' && BigInt.asIntN(64, value) === value,
    compare: (a: bigint, b: bigint) => Math.sign(Number(a - b)),
  }) as Type;
  return avro.Type.forSchema(parsePayload(text) as Type, {
    wrapUnions: true,
    typeHook: (schema: unknown) => ((isRecord(schema) ? schema.type : schema) === 'long' ? long : undefined),
  });
}

/**
 * avsc finds that it has read past the end only when it is done. Bytes of another kind can announce a list of billions
 * of items, so this reading position refuses to pass the end.
 */
function readWithinBounds(type: Type, bytes: Uint8Array): unknown {
  let position = 0;
  const tap = Object.create(avroLibrary().Tap.prototype, {
    buf: { value: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) },
    pos: {
      get: () => position,
      set(next: number) {
        if (!(next >= position && next <= bytes.length)) throw new Error('it ends too early');
        position = next;
      },
    },
  }) as object;
  const datum = (type as Type & { _read(tap: object): unknown })._read(tap);
  if (position < bytes.length)
    throw new Error(`${counted(bytes.length - position, 'byte')} would be left over`);
  return datum;
}

export function avroFormat(text: string): PayloadFormat {
  const type = loadSchema(text);
  return {
    name: type.name ?? 'its Avro schema',
    encode: (json) => type.toBuffer(datumOf(type, parsePayload(json), [])),
    decode: (bytes) => stringify(plainOf(type, readWithinBounds(type, bytes))) ?? '',
  };
}
