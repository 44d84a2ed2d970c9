import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';

/** Refuses those settings of a target that go into subjects and cannot. */
export function checkSubjectSettings({ inboxPrefix, domain, apiPrefix }: Target): void {
  checkToken('inbox prefix', inboxPrefix);
  checkToken('JetStream domain', domain);
  checkToken('jetstream_api_prefix', apiPrefix);
}

function checkToken(name: string, value: string | undefined): void {
  if (!value || /^[^\s.*>]+(\.[^\s.*>]+)*$/.test(value)) return;
  throw new FailureError({
    code: 'bad-connection-setting',
    message: `The ${name} ${JSON.stringify(value)} cannot be part of a subject.`,
    next: 'Remove spaces, wildcards and outer dots from it.',
  });
}
