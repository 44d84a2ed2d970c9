// `bench.payload`.
import { payloadFormats, type PayloadCodec, type PayloadSettings } from '../../message/payload-codec';
import { Block } from '../../options/block';
import { failureOf } from '../../run/failure';
import type { Bench } from '../bench';

export function readPayload(payload: Block | undefined): PayloadSettings | undefined {
  if (!payload) return undefined;
  payload.reportUnknown('error', '');
  if (!payload.entry('format'))
    payload.findings.error(
      payload.at,
      'missing-option',
      `payload needs a format: ${payloadFormats.join(', ')}.`,
    );
  const written = payload.text('format');
  const format = payloadFormats.find((known) => known === written);
  return format && { format, schema: payload.text('schema'), message: payload.text('message') };
}

export type OpenCodec = (settings: PayloadSettings) => PayloadCodec;

export function readCodec(root: Block, { payload }: Bench, openCodec?: OpenCodec): PayloadCodec | undefined {
  try {
    return payload && openCodec?.(payload);
  } catch (error) {
    const { code, message } = failureOf(error);
    root.findings.error(root.block('bench')?.block('payload')?.rangeOf('schema') ?? root.at, code, message);
    return undefined;
  }
}
