/** One thing that a server did with a traced message. */
export type RouteStep =
  | { readonly step: 'mapping'; readonly to: string }
  /** Acks come back through a service import, but not through a stream import. */
  | {
      readonly step: 'import';
      readonly kind: 'service' | 'stream';
      readonly account: string;
      readonly to: string;
    }
  | { readonly step: 'server'; readonly name: string; readonly link: 'route' | 'gateway' | 'leaf' }
  /** `subject` is what the stream would store. A stream that would refuse the message does not say. */
  | { readonly step: 'stream'; readonly stream: string; readonly domain?: string; readonly subject?: string }
  | { readonly step: 'subscriber'; readonly subject: string; readonly account?: string };

const linkNames = { route: 'server', gateway: 'gateway', leaf: 'leaf link to' } as const;

/** A step in words. Where it names a subject, that follows them. */
export function describeStep(step: RouteStep): [words: string, subject?: string] {
  switch (step.step) {
    case 'mapping':
      return ['mapped to', step.to];
    case 'import':
      return [`account ${step.account} as`, step.to];
    case 'server':
      return [`${linkNames[step.link]} ${step.name}`];
    case 'stream':
      return [`stream ${step.stream}${step.domain ? ` in domain ${step.domain}` : ''}`];
    case 'subscriber':
      return ['a plain subscriber on', step.subject];
  }
}

/** A message goes no further than a stream or a subscriber, so the step after one is on another branch. */
export function endsBranch(step: RouteStep | undefined): boolean {
  return step?.step === 'stream' || step?.step === 'subscriber';
}

export function describeRoute(steps: readonly RouteStep[]): string {
  return steps
    .map((step, place) => `${endsBranch(steps[place - 1]) ? '; also' : ''} → ${describeStep(step).join(' ')}`)
    .join('')
    .trimStart();
}

/** The subject after the mappings of the server that the publisher is connected to. */
export function mappedSubject(subject: string, [first]: readonly RouteStep[] = []): string {
  return first?.step === 'mapping' ? first.to : subject;
}

/** One step from a stream to another stream or to a consumer. */
export interface Hop {
  readonly from: string;
  readonly kind: 'mirror' | 'source' | 'republish' | 'consumer' | 'unseen';
  /** A name, or for `unseen` what cannot be seen. */
  readonly to: string;
}
