import type { Shard } from '@aws-sdk/client-kinesis';
import type { ShardStart } from './shard-records';

export interface ShardTurn {
  readonly shard: string;
  readonly start: ShardStart;
}

const parentsOf = ({ ParentShardId, AdjacentParentShardId }: Shard): string[] =>
  [ParentShardId, AdjacentParentShardId].flatMap((id) => id ?? []);

/** Says which shards of a stream may be read, and from where. A child waits for its parents, so a key keeps its order. */
export class ShardFamily {
  private readonly shards = new Map<string, { parents: string[]; isHistory: boolean; offset?: string }>();
  private readonly states = new Map<string, 'reading' | 'read' | 'skipped'>();
  /** The shards that are read from the time `start`, which may lie after their end. */
  private readonly readByTime = new Set<string>();
  private isFirstListing = true;

  constructor(
    /** For a shard that has no offset and follows no shard that was read. */
    private readonly start: ShardStart,
    private readonly offsetOf: (shard: string) => Promise<string | undefined>,
  ) {}

  async learn(listing: readonly Shard[]): Promise<void> {
    for (const shard of listing) {
      const id = shard.ShardId ?? '';
      if (this.shards.has(id)) continue;
      const isHistory = this.isFirstListing && shard.SequenceNumberRange?.EndingSequenceNumber !== undefined;
      this.shards.set(id, { parents: parentsOf(shard), isHistory, offset: await this.offsetOf(id) });
    }
    this.isFirstListing = false;
  }

  hasChildOf(shard: string): boolean {
    return [...this.shards.values()].some(({ parents }) => parents.includes(shard));
  }

  finish(shard: string): void {
    this.states.set(shard, 'read');
  }

  /** Each shard is given once. */
  takeReady(): ShardTurn[] {
    const { shards, states } = this;
    // A parent that is no longer listed has expired.
    const holdsUp = (parent: string): boolean =>
      shards.has(parent) && (states.get(parent) ?? 'reading') === 'reading';
    const ready: ShardTurn[] = [];
    // Ids grow with each reshard, so parents come before their children.
    for (const [shard, { parents, isHistory, offset }] of [...shards].sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (states.has(shard) || parents.some(holdsUp)) continue;
      const goesOn = parents.some((parent) => states.get(parent) === 'read' && !this.readByTime.has(parent));
      const start = offset ? { after: offset } : goesOn ? 'oldest' : this.start;
      if (start instanceof Date) this.readByTime.add(shard);
      const isSkipped = start === 'new' && isHistory;
      states.set(shard, isSkipped ? 'skipped' : 'reading');
      if (!isSkipped) ready.push({ shard, start });
    }
    return ready;
  }
}
