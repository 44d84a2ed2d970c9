import type { RowQuery } from '../../../../shared/view/grid';
import { sinkRowOf } from '../../../../shared/view/row-numbers';
import type { Publication } from '../../../../shared/view/run';
import { lastGoodAnalysis, type GoodAnalysis } from './analyse';

// An ack names its row by number, and rows change places. So a listed row finds its ack again by its text.

export interface SentRow {
  /** Its number when it was sent. */
  readonly row: number;
  readonly changed: boolean;
}

type Texts = ReadonlyMap<number, string>;

/** For each sink of one document, the text that each row number had when it was last sent. */
let sent = { document: -1, bySink: new Map<string, Texts>() };
/** What `match` last worked out, since the grid asks again for every page. */
let matched: { analysis: GoodAnalysis; before: Texts; now: Texts; rows: Map<number, SentRow> } | undefined;

function listedTexts({ job, outline, input }: GoodAnalysis, sinkName: string): Texts {
  const texts = new Map<number, string>();
  const sink = outline.sinks.find(({ name }) => name === sinkName);
  for (const { name, rows } of job.sources) {
    const first = sink && sinkRowOf(outline, sink, { source: name, index: 0 });
    if (first === undefined || rows.kind !== 'inline') continue;
    rows.items.forEach(({ start, end }, index) => texts.set(first + index, input.text.slice(start, end)));
  }
  return texts;
}

export function noteSentRows(publication: Publication): void {
  const analysis = lastGoodAnalysis();
  // A resend keeps the row numbers of the run that it goes on from.
  if (!analysis || publication.kind === 'resend') return;
  if (sent.document !== analysis.input.document)
    sent = { document: analysis.input.document, bySink: new Map() };
  if (publication.kind === 'all' || publication.kind === 'resume') {
    sent.bySink = new Map(analysis.job.sinks.map(({ name }) => [name, listedTexts(analysis, name)]));
    return;
  }
  const now = listedTexts(analysis, publication.sink);
  const texts = new Map(sent.bySink.get(publication.sink));
  for (const row of publication.kind === 'rows' ? publication.rows : [publication.row])
    texts.set(row, now.get(row) ?? '');
  sent.bySink.set(publication.sink, texts);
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

export function sentRows(
  analysis: GoodAnalysis,
  { source, sink: sinkName, offset, limit }: RowQuery,
): (SentRow | undefined)[] {
  const { outline, input } = analysis;
  const sink = outline.sinks.find(({ name }) => name === sinkName);
  const first = sink && sinkRowOf(outline, sink, { source, index: offset });
  const before = sink && sent.document === input.document ? sent.bySink.get(sink.name) : undefined;
  if (!sink || !before || first === undefined) return [];
  if (matched?.analysis !== analysis || matched.before !== before) {
    const now = listedTexts(analysis, sink.name);
    matched = { analysis, before, now, rows: match(before, now) };
  }
  const { now, rows } = matched;
  return Array.from({ length: limit }, (_, at) =>
    now.has(first + at) ? rows.get(first + at) : { row: first + at, changed: before.has(first + at) },
  );
}
