import { hash } from 'node:crypto';
import type { StreamExpectation } from '../../../../shared/job/bench';
import { FailureError } from '../../../../shared/run/failure';
import type { FieldPair } from '../../../../shared/run/verdict';
import {
  pathMatcher,
  pairFields,
  fieldsOfLine,
  type MessageFields,
  isJsonPath,
  comparable,
} from '../../../../shared/streams/golden';
import { addTo } from '../../../../shared/text/lists';
import { Slices } from '../../system/slices';
import { gapsInOrder, matchInAnyOrder, type Classes, type Places } from './align';
import { type Arrival, fieldsOfArrival } from './arrival';

/** Which expected message, by its place, does not agree with which of those that came. */
export interface Disagreement {
  readonly kind: 'changed' | 'missing' | 'extra' | 'order';
  readonly expected?: number;
  readonly actual?: number;
}

type Rules = Pick<StreamExpectation, 'ignore' | 'order' | 'orderBy'>;

/** How many unpaired messages are looked at for the one that most resembles an expected message. */
const mostCandidates = 8;
/** After this many searches, the rest count as missing and extra. */
const mostSearches = 1000;

/** The expected messages of one stream. It compares them with any list of messages that came. */
export class ExpectedMessages {
  private readonly isIgnored: (path: string) => boolean;
  /** Which of `json`, `text` and `data` the expected messages use. */
  private readonly forms = new Set<string>();

  constructor(
    readonly lines: readonly string[],
    private readonly rules: Rules,
  ) {
    this.isIgnored = pathMatcher(rules.ignore);
    if (rules.orderBy) this.forms.add(rules.orderBy.split('.')[0] ?? '');
  }

  /** The compared fields of a pair that `compare` gave. */
  fieldsOf(expected: number, arrival: Arrival): FieldPair[] {
    return pairFields(
      fieldsOfLine(this.lines[expected] ?? '{}'),
      fieldsOfArrival(arrival.masked ?? arrival, this.forms),
      this.isIgnored,
    );
  }

  async compare(arrivals: readonly Arrival[]): Promise<Disagreement[]> {
    if (this.isSameText(arrivals)) return [];
    const { classes, groups } = await this.classify(arrivals);
    const gaps = this.rules.order === 'any' ? groups : groups.flatMap((group) => gapsInOrder(classes, group));
    const matched = matchInAnyOrder(classes, {
      expected: gaps.flatMap((gap) => gap.expected),
      actual: gaps.flatMap((gap) => gap.actual),
    });
    const matchedActual = new Set(matched.values());
    const moved =
      this.rules.order === 'any'
        ? []
        : Array.from(matched, ([expected, actual]): Disagreement => ({ kind: 'order', expected, actual }));
    const searches = { left: mostSearches };
    const unmatched = gaps.flatMap((gap) =>
      this.pairChanged(
        gap.expected.filter((place) => !matched.has(place)),
        gap.actual.filter((place) => !matchedActual.has(place)),
        arrivals,
        searches,
      ),
    );
    return [...unmatched, ...moved];
  }

  /** A file that `--update` wrote mostly holds each message's very text, and then nothing needs to be parsed. */
  private isSameText(arrivals: readonly Arrival[]): boolean {
    const { order, orderBy } = this.rules;
    const path = orderBy?.split('.');
    // This key may join two keys that differ, which only asks for more order. The full comparison then decides.
    const keyOf = (line: string): unknown =>
      order === 'any'
        ? line
        : path && JSON.stringify(path.reduce((value, key) => value?.[key], JSON.parse(line)));
    if (arrivals.length !== this.lines.length) return false;
    const [texts, waiting] = [new Set(this.lines), new Map<unknown, string[]>()];
    for (const line of this.lines.toReversed()) addTo(waiting, keyOf(line), line);
    return arrivals.every(({ head, payload, isText, decoded }) => {
      const text = `{${head},"json":${decoded ?? payload}}`;
      return (isText || decoded) && texts.has(text) && waiting.get(keyOf(text))?.pop() === text;
    });
  }

  /** A shape lists the paths that an expected message gives, with `json` for all those of its payload. */
  private keyOf(shape: readonly string[], fields: MessageFields): string {
    const json = (): string => {
      const members: string[] = [];
      for (const [path, text] of fields)
        if (isJsonPath(path) && !this.isIgnored(path) && !this.isEmptied(path, text))
          members.push(`${path}:${comparable(text)}`);
      return members.sort().join('\n');
    };
    return hash(
      'sha1',
      shape.map((path) => `${path}=${path === 'json' ? json() : fields.get(path)}`).join('\n'),
      'base64',
    );
  }

  /** An object that held only ignored fields is written as `{}`, which must equal the object with those fields. */
  private isEmptied(path: string, text: string): boolean {
    const depth = path.split('.').length;
    return (
      text === '{}' &&
      this.rules.ignore.some(
        (ignored) =>
          ignored.split('.').length > depth &&
          pathMatcher([ignored.split('.').slice(0, depth).join('.')])(path),
      )
    );
  }

  /** Gives each message its classes, and splits both lists into the groups that each have an order of their own. */
  private async classify(arrivals: readonly Arrival[]): Promise<{ classes: Classes; groups: Places[] }> {
    const slices = new Slices();
    const [shapes, classOfKey] = [new Map<string, string[]>(), new Map<string, number>()];
    const groups = new Map<string | undefined, { expected: number[]; actual: number[] }>();
    const groupOf = (fields: MessageFields): { expected: number[]; actual: number[] } => {
      const key = this.rules.orderBy && comparable(fields.get(this.rules.orderBy));
      const group = groups.get(key) ?? { expected: [], actual: [] };
      groups.set(key, group);
      return group;
    };
    const expected: number[] = [];
    for (const line of this.lines) {
      const fields = fieldsOfLine(line);
      if (this.rules.orderBy && !fields.has(this.rules.orderBy)) {
        const message = `Expected message ${expected.length + 1} has no ${this.rules.orderBy}, so order_by cannot tell its key.`;
        throw new FailureError({
          code: 'bad-golden-file',
          message,
          next: 'Give every message that field, or correct order_by.',
        });
      }
      const shape = [...new Set(Array.from(fields.keys(), (path) => (isJsonPath(path) ? 'json' : path)))]
        .filter((path) => !this.isIgnored(path))
        .sort();
      shapes.set(shape.join('\n'), shape);
      for (const path of shape) this.forms.add(path);
      const key = this.keyOf(shape, fields);
      if (!classOfKey.has(key)) classOfKey.set(key, classOfKey.size);
      groupOf(fields).expected.push(expected.length);
      expected.push(classOfKey.get(key) ?? -1);
      if (slices.isOver()) await slices.next();
    }
    const actual: number[][] = [];
    for (const arrival of arrivals) {
      // A golden file holds a secret as stars, and a list in the job may hold it as it is.
      const [plain, hidden] = [
        fieldsOfArrival(arrival, this.forms),
        arrival.masked && fieldsOfArrival(arrival.masked, this.forms),
      ];
      const fitting = [...shapes.values()].filter((shape) =>
        shape.every((path) => path === 'json' || plain.has(path)),
      );
      groupOf(hidden ?? plain).actual.push(actual.length);
      actual.push(
        (hidden ? [plain, hidden] : [plain]).flatMap((fields) =>
          fitting.flatMap((shape) => classOfKey.get(this.keyOf(shape, fields)) ?? []),
        ),
      );
      if (slices.isOver()) await slices.next();
    }
    return { classes: { expected, actual }, groups: [...groups.values()] };
  }

  /** Of the messages without an equal, a pair that stands in the same place or is much alike is one changed message. */
  private pairChanged(
    expected: readonly number[],
    actual: readonly number[],
    arrivals: readonly Arrival[],
    searches: { left: number },
  ): Disagreement[] {
    const isInStep = this.rules.order !== 'any' && expected.length === actual.length;
    const unpaired = actual.toReversed();
    const partnerOf = (place: number): number | undefined => {
      if (isInStep) return unpaired.pop();
      if (unpaired.length === 0 || searches.left-- <= 0) return undefined;
      const shares = unpaired.slice(-mostCandidates).map((candidate) => {
        const fields = arrivals[candidate] ? this.fieldsOf(place, arrivals[candidate]) : [];
        const id = fields.find(({ path, expected: text }) => path === 'id' && text !== 'null');
        return id ? Number(id.differs) : fields.filter(({ differs }) => differs).length / fields.length;
      });
      const least = Math.min(...shares);
      return least <= 0.5 ? unpaired.splice(shares.lastIndexOf(least) - shares.length, 1)[0] : undefined;
    };
    const found = expected.map((place): Disagreement => {
      const partner = partnerOf(place);
      return { kind: partner === undefined ? 'missing' : 'changed', expected: place, actual: partner };
    });
    return [...found, ...unpaired.reverse().map((place): Disagreement => ({ kind: 'extra', actual: place }))];
  }
}
