// A typed payload is written as JSON, and sent in the format that `bench.payload` names.
import { failureOf, type Failure } from '../run/failure';
import { shortened } from '../text/shortened';
import { quoteShort } from './subject';

export const payloadFormats = ['protobuf', 'avro', 'msgpack', 'json'] as const;

export interface PayloadSettings {
  readonly format: (typeof payloadFormats)[number];
  /** The schema's file, relative to the job. */
  readonly schema?: string;
  /** The name of a Protobuf message. */
  readonly message?: string;
}

/** The keys and list positions that lead from the top of a JSON payload to one of its values. */
export type PayloadPath = readonly string[];

export class PayloadMisfit extends Error {
  constructor(
    readonly path: PayloadPath,
    reason: string,
  ) {
    super(reason);
  }
}

/** What one format does with one schema. */
export interface PayloadFormat {
  /** What a payload is, such as `shop.Order`. */
  readonly name: string;
  /** Throws `PayloadMisfit`. Without a result, the JSON is sent as it is. */
  encode(json: string): Uint8Array | undefined;
  /** Gives JSON text, and throws for bytes of another kind. */
  decode(bytes: Uint8Array): string;
}

export interface PayloadCodec extends PayloadFormat {
  /** The text of every file that the schema was read from. */
  readonly schemaTexts: readonly string[];
}

export type DecodedPayload = { readonly name: string } & (
  | { readonly json: string; readonly reason?: undefined }
  | { readonly json?: undefined; readonly reason: string }
);

export function decodePayload(codec: PayloadFormat, data: Uint8Array): DecodedPayload {
  try {
    return { name: codec.name, json: codec.decode(data) };
  } catch (error) {
    const cause = shortened(failureOf(error).message.replace(/\.$/, ''), 200);
    return { name: codec.name, reason: `It cannot be read as ${codec.name}: ${cause}.` };
  }
}

export interface UnfitPayload {
  readonly failure: Failure;
  readonly path: PayloadPath;
}

const strictDecoder = new TextDecoder('utf-8', { fatal: true });

function jsonTextOf(data: Uint8Array): string {
  try {
    return strictDecoder.decode(data);
  } catch {
    throw new PayloadMisfit([], 'it is not JSON text');
  }
}

/** The bytes to send for a JSON payload, or why there are none. */
export function encodePayload(codec: PayloadFormat, data: Uint8Array): Uint8Array | UnfitPayload {
  try {
    return codec.encode(jsonTextOf(data)) ?? data;
  } catch (error) {
    const path = error instanceof PayloadMisfit ? error.path : [];
    const place = path.length > 0 ? ` at ${quoteShort(path.join('.'))}` : '';
    const message = `The payload does not fit ${codec.name}${place}: ${shortened(failureOf(error).message, 300)}.`;
    return {
      path,
      failure: { code: 'payload-misfit', message, next: 'Correct the payload, or its schema.' },
    };
  }
}
