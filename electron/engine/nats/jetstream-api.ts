// Where a JetStream request goes, and what its reply means.
import { FailureError, type Failure } from '../../../shared/run/failure';
import type { ServerFacts, Target } from '../../../shared/run/target';
import {
  ApiRefusal,
  jetStreamDisabled,
  requestUnanswered,
  unknownApiPrefix,
  unknownDomain,
} from './api-failure';
import { apiErrorOf, jsonObjectOf, type Reply } from './reply';

/** Which JetStream is asked. With neither setting it is the server's own. */
export type ApiPlace = Pick<Target, 'domain' | 'apiPrefix'>;

/** What stands in place of `$JS.API`, if anything does. */
export const otherApiPrefix = ({ domain, apiPrefix }: ApiPlace): string | undefined =>
  domain ? `$JS.${domain}.API` : apiPrefix;

export const apiSubject = (place: ApiPlace, path: string): string =>
  `${otherApiPrefix(place) ?? '$JS.API'}.${path}`;

export function nobodyAnswers({ domain, apiPrefix }: ApiPlace, server: ServerFacts): Failure {
  if (domain) return unknownDomain(domain);
  return apiPrefix ? unknownApiPrefix(apiPrefix) : jetStreamDisabled(server.jetStream ? 'account' : 'server');
}

/** Throws JetStream's "no" as an `ApiRefusal`. */
export function apiResponseOf(subject: string, { data }: Reply): Record<string, unknown> {
  const response = jsonObjectOf(data);
  if (!response) throw new FailureError(requestUnanswered(subject));
  const error = apiErrorOf(response);
  if (error) throw new ApiRefusal(subject, error);
  return response;
}
