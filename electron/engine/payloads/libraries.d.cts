import type { Ajv } from 'ajv';
import type { Type, types } from 'avsc';
import type { INamespace } from 'protobufjs';

export function protobuf(): {
  protobufjs: typeof import('protobufjs');
  protojson: typeof import('protobufjs/ext/protojson.js');
  descriptor: INamespace;
};

export function avro(): {
  avro: { Type: typeof Type; builtins: typeof types };
  /** avsc's reading position in a buffer. */
  Tap: { prototype: object };
};

export function msgpack(): typeof import('@msgpack/msgpack');

export function jsonSchema(): Record<'Draft7' | 'Draft2019' | 'Draft2020', typeof Ajv> & {
  addFormats: (ajv: Ajv) => void;
};
