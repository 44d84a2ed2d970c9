// Protobuf, written and shown in its standard JSON form (ProtoJSON).
import { basename, dirname, join } from 'node:path';
import type { Field, NamespaceBase, Root, Type } from 'protobufjs';
import { PayloadMisfit, type PayloadFormat, type PayloadPath } from '../../../shared/message/payload-codec';
import { failureOf } from '../../../shared/run/failure';
import { shortened } from '../../../shared/text/shortened';
import { isRecord, jsonFloat, mapValues, mayHoldLongNumber, parsePayload } from './exact-json';
import { protobuf } from './libraries.cjs';
import { refuseSchema, type ReadSchema } from './schema-file';

/** protoc finds an import below a root folder, which a file does not name. So each folder above the file is tried. */
function placesOf(name: string, folder: string): string[] {
  return [join(folder, name), ...(dirname(folder) === folder ? [] : placesOf(name, dirname(folder)))];
}

function loadSchema(path: string, text: string, read: ReadSchema): Root {
  const { protobufjs, descriptor } = protobuf();
  const root = new protobufjs.Root();
  const loaded = new Set([path]);
  const addImport = (name: string, from: string): void => {
    const bundled = name === 'google/protobuf/descriptor.proto' ? descriptor : protobufjs.common.get(name);
    for (const place of bundled ? [name] : placesOf(name, dirname(from))) {
      if (loaded.has(place)) return;
      const found = bundled ?? read(place);
      if (found === undefined) continue;
      loaded.add(place);
      return typeof found === 'string' ? addFile(place, found) : void root.addJSON(found.nested ?? {});
    }
    refuseSchema(
      `${basename(from)} imports ${name}, which is neither beside it nor below a folder above it.`,
    );
  };
  const addFile = (file: string, source: string): void => {
    let imports: readonly string[] | undefined;
    try {
      ({ imports } = protobufjs.parse(source, root, { keepCase: true }));
    } catch (error) {
      refuseSchema(`${basename(file)} is not a valid .proto file: ${failureOf(error).message}.`);
    }
    for (const name of imports ?? []) addImport(name, file);
  };
  addFile(path, text);
  root.resolveAll();
  return root;
}

function messageTypeOf(root: Root, name: string | undefined): Type {
  const { protobufjs } = protobuf();
  const typesIn = ({ nestedArray }: NamespaceBase): Type[] =>
    nestedArray.flatMap((each) => [
      ...(each instanceof protobufjs.Type ? [each] : []),
      ...(each instanceof protobufjs.Namespace ? typesIn(each) : []),
    ]);
  const all = typesIn(root);
  const own = all.filter(({ fullName }) => !fullName.startsWith('.google.protobuf.'));
  const exact = all.find(({ fullName }) => fullName === `.${name?.replace(/^\./, '')}`);
  const [only, ...others] = exact ? [exact] : own.filter((type) => name === undefined || type.name === name);
  if (only && others.length === 0) return only;
  const fault = only
    ? 'Say which message to send, by its full name.'
    : `There is no message "${name ?? ''}".`;
  const names = own.map(({ fullName }) => fullName.slice(1)).join(', ');
  return refuseSchema(`${fault} The schema has ${shortened(names, 300) || 'none'}.`);
}

/** Changes each number of a payload. `typeName` is that of its field, such as `int64` or `FloatValue`. */
function mapNumbers(
  value: unknown,
  type: Type | string,
  change: (value: number | bigint, typeName: string) => unknown,
): unknown {
  if (typeof value === 'number' || typeof value === 'bigint')
    return change(value, typeof type === 'string' ? type : type.name);
  if (Array.isArray(value)) return value.map((item) => mapNumbers(item, type, change));
  if (!isRecord(value)) return value;
  const packed = value['@type'];
  const holder =
    typeof type !== 'string' && typeof packed === 'string'
      ? type.root.lookup(packed.slice(packed.lastIndexOf('/') + 1))
      : type;
  const { fieldsArray = [] } = (holder ?? {}) as Partial<Type>;
  const typeOf = (field?: Field): Type | string =>
    field?.resolvedType && 'fields' in field.resolvedType ? field.resolvedType : (field?.type ?? '');
  return mapValues(value, (item, key) => {
    const field = fieldsArray.find(({ name, jsonName }) => key === name || key === jsonName);
    const inner = (each: unknown): unknown => mapNumbers(each, typeOf(field), change);
    return field?.map && isRecord(item) ? mapValues(item, inner) : inner(item);
  });
}

/** The library names a fault's type but not its place, so the payload is narrowed to the least that still has the fault. */
function faultPath(value: unknown, hasFault: (narrowed: unknown) => boolean): PayloadPath {
  if (typeof value !== 'object' || value === null) return [];
  const bare = isRecord(value) ? { '@type': value['@type'] } : undefined;
  const only = (members: [string, unknown][]): unknown =>
    bare
      ? { ...(bare['@type'] !== undefined && bare), ...Object.fromEntries(members) }
      : members.map(([, item]) => item);
  if (hasFault(only([]))) return [];
  for (const [key, item] of Object.entries(value)) {
    const hasFaultAlone = (narrowed: unknown): boolean => hasFault(only([[key, narrowed]]));
    if (hasFaultAlone(item)) return [key, ...faultPath(item, hasFaultAlone)];
  }
  return [];
}

function countUnknownFields(decoded: unknown): number {
  if (typeof decoded !== 'object' || decoded === null || ArrayBuffer.isView(decoded)) return 0;
  const { $unknowns = [] } = decoded as { $unknowns?: unknown[] };
  return Object.values(decoded).reduce(
    (sum: number, inner) => sum + countUnknownFields(inner),
    $unknowns.length,
  );
}

export function protobufFormat(path: string, text: string, read: ReadSchema, name?: string): PayloadFormat {
  const { protobufjs, protojson } = protobuf();
  const type = messageTypeOf(loadSchema(path, text, read), name);

  const misfitOf = (value: unknown, error: unknown): PayloadMisfit => {
    // The library writes the type's name, the fault and the value, with a colon between each two.
    const faultOf = (thrown: unknown): string => failureOf(thrown).message.split(': ', 2).join(': ');
    const hasFault = (narrowed: unknown): boolean => {
      try {
        protojson.fromJson(type, narrowed);
        return false;
      } catch (thrown) {
        return faultOf(thrown) === faultOf(error);
      }
    };
    return new PayloadMisfit(faultPath(value, hasFault), failureOf(error).message.replace(/^\.\S+: /, ''));
  };
  const messageOf = (value: unknown): object => {
    try {
      return protojson.fromJson(type, value);
    } catch (error) {
      throw misfitOf(value, error);
    }
  };

  return {
    name: type.fullName.slice(1),
    encode(json) {
      const isExact = mayHoldLongNumber(json);
      const value = parsePayload(json, isExact);
      const longAsText = (number: number | bigint, typeName: string): unknown =>
        typeof number === 'bigint' && /64(Value)?$/.test(typeName) ? String(number) : Number(number);
      const message = messageOf(isExact ? mapNumbers(value, type, longAsText) : value);
      // Only this finds a required field that is missing.
      const [, field, fault] = /^([^:]+): (.*)/.exec(type.verify(message) ?? '') ?? [];
      if (field) throw new PayloadMisfit(field.split('.'), fault ?? '');
      return type.encode(message).finish();
    },
    decode(bytes) {
      const message = type.decode(Object.assign(protobufjs.Reader.create(bytes), { discardUnknown: false }));
      const shown = mapNumbers(protojson.toJson(type, message), type, (number, typeName) =>
        /^float(Value)?$/i.test(typeName) ? jsonFloat(Number(number)) : number,
      );
      const unknown = countUnknownFields(message);
      if (unknown === 0) return JSON.stringify(shown);
      // Almost any bytes are valid Protobuf, so a message of nothing but unknown fields is of another type.
      if (!isRecord(shown) || Object.keys(shown).length === 0) throw new Error('it has none of its fields');
      return JSON.stringify({ ...shown, '(fields that the schema lacks)': unknown });
    },
  };
}
