import { maskQuotations, maskValues } from '../../../shared/job/secrets/secrets';
import type { Ack } from '../../../shared/run/ack';
import type { Failure } from '../../../shared/run/failure';

export function maskedFailure(failure: Failure, secrets: readonly string[] = []): Failure {
  return { ...failure, message: maskQuotations(failure.message, secrets) };
}

/** The ack as it may be shown and kept. Most hold no secret, and are returned as they are. */
export function maskedAck(ack: Ack, secrets: readonly string[]): Ack {
  const { subject, id, error, deadLetter } = ack;
  if (!error && !secrets.some((secret) => subject?.includes(secret) || id?.includes(secret))) return ack;
  return {
    ...ack,
    subject: subject && maskValues(subject, secrets),
    id: id && maskValues(id, secrets),
    ...(error && { error: maskedFailure(error, secrets) }),
    ...(deadLetter && { deadLetter: { ...deadLetter, subject: maskValues(deadLetter.subject, secrets) } }),
  };
}
