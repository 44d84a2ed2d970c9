import { outcomes, type AckFilter } from '../../../shared/run/ack';
import { Slices } from '../system/slices';
import { blockSize, type RowIndex } from './row-index';

interface Block {
  readonly version: number;
  /** The rows that pass, counted from the block's start. */
  readonly passing: Uint16Array;
}

/** The positions that pass one filter. Only blocks that have changed are looked at again, so a live view stays cheap. */
export class FilteredRows {
  private readonly blocks: Block[] = [];
  /** A bit for each state of the index that the filter lets through. */
  private readonly wantedStates: number;
  private readonly sought: string;

  constructor(
    private readonly index: RowIndex,
    filter: AckFilter,
    private readonly mentions: (position: number, sought: string) => boolean,
  ) {
    const wanted = filter.outcomes.length > 0 ? filter.outcomes : outcomes;
    this.wantedStates = wanted.reduce((bits, outcome) => bits | (2 << outcomes.indexOf(outcome)), 0);
    this.sought = filter.search.trim().toLowerCase();
  }

  get total(): number {
    return this.countBefore(this.blocks.length);
  }

  async catchUp(): Promise<void> {
    const slices = new Slices(1);
    const blockCount = Math.ceil(this.index.length / blockSize);
    for (let block = 0; block < blockCount; block++) {
      const version = this.index.blockVersions.get(block);
      if (this.blocks[block]?.version === version) continue;
      this.blocks[block] = { version, passing: this.sift(block * blockSize) };
      if (slices.isOver()) await slices.next();
    }
  }

  slice(offset: number, limit: number): number[] {
    const positions: number[] = [];
    let toSkip = offset;
    for (const [block, { passing }] of this.blocks.entries()) {
      for (; toSkip < passing.length; toSkip++) {
        if (positions.length >= limit) return positions;
        positions.push(block * blockSize + (passing[toSkip] ?? 0));
      }
      toSkip -= passing.length;
    }
    return positions;
  }

  placeOf(position: number): number | undefined {
    const block = Math.floor(position / blockSize);
    const within = this.blocks[block]?.passing.indexOf(position % blockSize) ?? -1;
    return within < 0 ? undefined : this.countBefore(block) + within;
  }

  private countBefore(block: number): number {
    return this.blocks.slice(0, block).reduce((sum, { passing }) => sum + passing.length, 0);
  }

  private sift(start: number): Uint16Array {
    const passing = new Uint16Array(blockSize);
    let count = 0;
    for (let within = 0; within < blockSize; within++) {
      if (!(this.wantedStates & (1 << this.index.states.get(start + within)))) continue;
      if (this.sought === '' || this.mentions(start + within, this.sought)) passing[count++] = within;
    }
    return passing.slice(0, count);
  }
}
