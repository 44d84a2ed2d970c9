export interface Reply {
  /** 0 unless the server set one, such as 503 for no responders. */
  readonly status: number;
  readonly data: Uint8Array;
}

export interface ApiError {
  /** Like an HTTP status. */
  readonly status: number;
  /** JetStream's own number, such as 10059 for a missing stream. */
  readonly errCode: number;
  readonly description: string;
}

export interface Stored {
  readonly kind: 'ack';
  readonly stream: string;
  /** The JetStream domain of the server that stored it, if that has one. */
  readonly domain?: string;
  readonly seq: number;
  readonly duplicate: boolean;
  /** On the ack that commits an atomic batch: how many messages the batch stored, up to `seq`. */
  readonly batchSize?: number;
}

export type Refused = { readonly kind: 'refused'; readonly stream?: string } & ApiError;

/** The answer to a publish. */
export type PublishReply = Stored | Refused | { readonly kind: 'no-responders' | 'empty' | 'not-an-ack' };

export function jsonObjectOf(data: Uint8Array): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(Buffer.from(data.buffer, data.byteOffset, data.length).toString());
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

export function apiErrorOf(body: Record<string, unknown>): ApiError | undefined {
  const { code, err_code: errCode, description } = (body.error ?? {}) as Record<string, unknown>;
  if (typeof code !== 'number') return undefined;
  return { status: code, errCode: Number(errCode ?? 0), description: String(description ?? '') };
}

/** Anyone subscribed to the subject can answer, so an ack or a refusal counts only if it names its stream. */
export function readPublishReply(status: number, data: Uint8Array): PublishReply {
  if (status === 503 && data.length === 0) return { kind: 'no-responders' };
  if (status === 0 && data.length === 0) return { kind: 'empty' };
  const body = jsonObjectOf(data) ?? {};
  const stream = typeof body.stream === 'string' && body.stream !== '' ? body.stream : undefined;
  const error = apiErrorOf(body);
  if (error && (stream || (error.status === 429 && error.errCode > 0)))
    return { kind: 'refused', stream, ...error };
  if (status === 429) return { kind: 'refused', status, errCode: 0, description: 'too many requests' };
  const { seq } = body;
  if (body.error || !stream || typeof seq !== 'number' || !Number.isSafeInteger(seq) || seq < 1) {
    return { kind: 'not-an-ack' };
  }
  const domain = typeof body.domain === 'string' && body.domain !== '' ? body.domain : undefined;
  const batchSize = typeof body.count === 'number' ? body.count : undefined;
  return { kind: 'ack', stream, domain, seq, duplicate: body.duplicate === true, batchSize };
}
