import { FailureError, type Failure } from '../../../shared/run/failure';
import type { ApiError } from './reply';

/** JetStream understood a request and said no. */
export class ApiRefusal extends FailureError {
  readonly errCode: number;

  constructor(subject: string, { errCode, description }: ApiError) {
    super(
      errCode === 10039 || errCode === 10076
        ? jetStreamDisabled(errCode === 10039 ? 'account' : 'server')
        : { code: 'api-error', message: `JetStream refused ${subject}: ${description} (${errCode}).` },
    );
    this.errCode = errCode;
  }
}

export const isMissingStream = (error: unknown): boolean =>
  error instanceof ApiRefusal && error.errCode === 10059;

export const isMissingMessage = (error: unknown): boolean =>
  error instanceof ApiRefusal && error.errCode === 10037;

export function jetStreamDisabled(scope: 'server' | 'account'): Failure {
  return {
    code: 'jetstream-disabled',
    message: `JetStream is not enabled for this ${scope}.`,
    next:
      scope === 'server'
        ? 'Start nats-server with -js, or add a jetstream block to its configuration.'
        : 'Set jetstream: enabled on the account, or log in to an account that has it.',
  };
}

export function unknownDomain(domain: string): Failure {
  return {
    code: 'unknown-domain',
    message: `No JetStream answers in the domain "${domain}".`,
    next: "Correct the connection's JetStream domain, or clear it.",
  };
}

export function unknownApiPrefix(prefix: string): Failure {
  return {
    code: 'unknown-domain',
    message: `No JetStream answers under the jetstream_api_prefix "${prefix}".`,
    next: "Correct it in the context, or import another account's $JS.API.> under that prefix.",
  };
}

export function requestDenied(subject: string): Failure {
  return {
    code: 'api-denied',
    message: `This user may not send requests to ${subject}.`,
    next: `Allow it to publish to ${subject.startsWith('$JS.API.') ? '$JS.API.>' : 'that subject'} to inspect streams. Publishing rows does not need that.`,
  };
}

export function requestUnanswered(subject: string): Failure {
  return {
    code: 'api-timeout',
    message: `The server gave no usable answer to ${subject} in time.`,
    next: 'Check that the server is running and that its cluster has a leader.',
  };
}
