import { counted } from '../text/figures';
import { addTo } from '../text/lists';
import { bindingsOf } from './binding';
import { PatternIndex, overlap } from './patterns';
import type { Hop } from './route';
import type { Stream, Consumer } from './stream';

// Where a stored message goes on to, by the settings of the streams and consumers. No trace shows that.

interface Transform {
  readonly src?: string;
  readonly dest?: string;
}

/** The subject that a transform gives. It is undefined when that uses a function which only the server works out. */
function transformed(subject: string, { src = '>', dest = '' }: Transform): string | undefined {
  const [tokens, pattern] = [subject.split('.'), (src || '>').split('.')];
  const wildcards = tokens.filter((_, at) => pattern[at] === '*');
  const result = dest.replace(
    /\{\{\s*wildcard\(\s*(\d+)\s*\)\s*\}\}|\$(\d+)|>$/gi,
    (_, one?: string, other?: string) =>
      (one ?? other)
        ? (wildcards[Number(one ?? other) - 1] ?? '')
        : tokens.slice(pattern.length - 1).join('.'),
  );
  return result.includes('{{') ? undefined : result || subject;
}

interface Copy {
  readonly stream: string;
  readonly kind: 'mirror' | 'source';
  readonly transforms: readonly Transform[];
}

export class OnwardRoutes {
  private readonly streams: ReadonlyMap<string, Stream>;
  private readonly copies = new Map<string, Copy[]>();
  private readonly index: PatternIndex;

  /** The streams of one account. `consumers` lacks a stream whose consumers could not be listed. */
  constructor(
    streams: readonly Stream[],
    private readonly consumers: ReadonlyMap<string, readonly Consumer[]>,
  ) {
    this.streams = new Map(streams.map((stream) => [stream.name, stream]));
    this.index = new PatternIndex(streams.flatMap(bindingsOf));
    for (const { name, config } of streams) {
      for (const origin of [config.mirror ?? [], config.sources ?? []]
        .flat()
        .filter((each) => !('external' in each))) {
        const { subject_transforms: transforms = [{ src: origin.filter_subject }] } = origin as {
          subject_transforms?: Transform[];
        };
        addTo(this.copies, origin.name, {
          stream: name,
          kind: config.mirror ? 'mirror' : 'source',
          transforms,
        });
      }
    }
  }

  has(stream: string): boolean {
    return this.streams.has(stream);
  }

  /** Every hop of a message that `from` stores under `subject`, which is undefined if it is not known. */
  hopsOf(from: string, subject: string | undefined, passed = new Set<string>()): Hop[] {
    const { config, consumerCount = 0 } = this.streams.get(from) ?? {};
    const [copies = [], consumers] = [this.copies.get(from), this.consumers.get(from)];
    const republish = config?.republish as Transform | undefined;
    if (passed.has(from) || (copies.length + consumerCount === 0 && !republish)) return [];
    passed.add(from);
    if (subject === undefined) return [{ from, kind: 'unseen', to: 'a subject that the server works out' }];
    const takes = ({ src }: Transform): boolean => overlap(src || '>', subject);
    const into = (kind: Hop['kind'], to: string, arriving: string | undefined): Hop[] => {
      const own = this.streams.get(to)?.config.subject_transform;
      const stored =
        arriving !== undefined && own && overlap(own.src || '>', arriving)
          ? transformed(arriving, own)
          : arriving;
      return [{ from, kind, to }, ...this.hopsOf(to, stored, passed)];
    };
    const hops = copies.flatMap(({ stream, kind, transforms }) => {
      const transform = transforms.find(takes);
      return transform ? into(kind, stream, transformed(subject, transform)) : [];
    });
    if (republish && takes(republish)) {
      const again = transformed(subject, republish);
      const taker = again && this.index.match(again);
      hops.push(
        ...(taker
          ? into('republish', taker.stream, again)
          : [{ from, kind: 'unseen', to: `subscribers of ${republish.dest}` } as const]),
      );
    }
    if (!consumers && consumerCount > 0)
      hops.push({ from, kind: 'unseen', to: counted(consumerCount, 'consumer') });
    for (const { name, filters } of consumers ?? [])
      if (filters.length === 0 || filters.some((src) => takes({ src })))
        hops.push({ from, kind: 'consumer', to: name });
    return hops;
  }
}

/** Such as "→ source EU → consumer worker; ORDERS → mirror COPY". */
export function describeHops(stream: string, hops: readonly Hop[]): string {
  return hops
    .map(
      ({ from, kind, to }, at) =>
        `${from === (hops[at - 1]?.to ?? stream) ? '' : `; ${from}`} → ${kind === 'unseen' ? 'out of sight:' : kind} ${to}`,
    )
    .join('');
}
