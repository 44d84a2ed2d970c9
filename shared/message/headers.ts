export const idHeader = 'Nats-Msg-Id';
export const rowKindHeader = 'x-seatunnel-row-kind';

/** Why the connector's client would refuse this header key. */
export function headerKeyFault(key: string): string | undefined {
  if (/^[!-9;-~]+$/.test(key)) return undefined;
  return key === '' ? 'is empty' : 'holds a space, a colon or a character that is not printable ASCII';
}

/** Why the connector's client would refuse this header value. */
export function headerValueFault(value: string): string | undefined {
  if (!/[\r\n\u0080-\uffff]/.test(value)) return undefined;
  return /[\r\n]/.test(value) ? 'holds a line break' : 'holds a character that is not ASCII';
}
