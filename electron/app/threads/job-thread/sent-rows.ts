import { sinkRowsOf } from '../../../../shared/view/row-numbers';
import type { Publication } from '../../../../shared/view/run';
import type { GoodAnalysis } from './analysis';

// An ack names its row by number, and rows change places. So a listed row finds its ack again by its text.

export interface SentRow {
  /** Its number when it was sent. */
  readonly row: number;
  readonly changed: boolean;
  /** For a row that the text does not list: its number in its source. Behind transforms, its ack must name the same. */
  readonly sourceRow?: number;
}

type Texts = ReadonlyMap<number, string>;

function listedTexts({ job, outline, input }: GoodAnalysis, sinkName: string): Texts {
  const texts = new Map<number, string>();
  const sink = outline.sinks.find(({ name }) => name === sinkName);
  for (const { name, rows } of job.sources) {
    if (!sink || rows.kind !== 'inline') continue;
    rows.items.forEach(({ start, end }, index) => {
      for (const row of sinkRowsOf(outline, sink, { source: name, index }))
        texts.set(row, input.text.slice(start, end));
    });
  }
  return texts;
}

/** Pairs rows that kept their place, then those that moved, in order. One that is left was edited where it stands. */
function match(before: Texts, now: Texts): Map<number, SentRow> {
  const rows = new Map<number, SentRow>();
  const unpaired = new Map(before);
  const pair = (row: number, was: number | undefined, changed: boolean): void => {
    if (was !== undefined && !rows.has(row) && unpaired.delete(was)) rows.set(row, { row: was, changed });
  };
  for (const [row, text] of now) if (before.get(row) === text) pair(row, row, false);
  const placesOf = new Map<string, number[]>();
  for (const [row, text] of [...unpaired].reverse()) {
    const places = placesOf.get(text) ?? [];
    places.push(row);
    placesOf.set(text, places);
  }
  for (const [row, text] of now) if (!rows.has(row)) pair(row, placesOf.get(text)?.pop(), false);
  for (const row of now.keys()) pair(row, (rows.get(row - 1)?.row ?? row - 1) + 1, true);
  for (const row of now.keys()) pair(row, row, true);
  return rows;
}

export class SentRows {
  /** For each sink, the text that each row number had when it was last sent. */
  private sent = new Map<string, Texts>();
  /** What `sent` becomes if the run that is being prepared really starts. */
  private proposed = this.sent;
  /** What `match` last worked out, since the grid asks again for every page. */
  private matched:
    { analysis: GoodAnalysis; before: Texts; now: Texts; rows: Map<number, SentRow> } | undefined;

  propose(analysis: GoodAnalysis, publication: Publication): void {
    if (publication.kind !== 'rows' && publication.kind !== 'step') {
      this.proposed = new Map(analysis.job.sinks.map(({ name }) => [name, listedTexts(analysis, name)]));
      return;
    }
    const now = listedTexts(analysis, publication.sink);
    const texts = new Map(this.sent.get(publication.sink));
    for (const row of publication.kind === 'rows' ? publication.rows : [publication.row])
      texts.set(row, now.get(row) ?? '');
    this.proposed = new Map(this.sent).set(publication.sink, texts);
  }

  confirm(): void {
    this.sent = this.proposed;
  }

  /** For each of these rows, with its index in its source and its number in the sink, where to look for its ack. */
  find(
    analysis: GoodAnalysis,
    sinkName: string | undefined,
    wanted: readonly { readonly index: number; readonly row?: number }[],
  ): (SentRow | undefined)[] {
    const { outline } = analysis;
    const sink = outline.sinks.find(({ name }) => name === sinkName);
    const before = sink && this.sent.get(sink.name);
    if (!sink || !before) return [];
    if (this.matched?.analysis !== analysis || this.matched.before !== before) {
      const now = listedTexts(analysis, sink.name);
      this.matched = { analysis, before, now, rows: match(before, now) };
    }
    const { now, rows } = this.matched;
    return wanted.map(({ index, row }) => {
      if (row === undefined) return undefined;
      return now.has(row) ? rows.get(row) : { row, changed: before.has(row), sourceRow: index + 1 };
    });
  }
}
