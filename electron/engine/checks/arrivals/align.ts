import { addTo } from '../../../../shared/text/lists';
import { firstOver } from '../../../../shared/view/row-numbers';

// Works out which message that came answers to which expected one. Equal expected messages share a class, which is a
// number, and a message that came has the classes of all the expected messages that it satisfies.

export interface Classes {
  readonly expected: readonly number[];
  readonly actual: readonly (readonly number[])[];
}

/** Some of the expected messages and some of those that came, by their places. */
export interface Places {
  readonly expected: readonly number[];
  readonly actual: readonly number[];
}

/** Walks both lists in order, and returns each stretch in which they do not agree. */
export function gapsInOrder(classes: Classes, { expected, actual }: Places): Places[] {
  const classOf = (at: number): number => classes.expected[expected[at] ?? -1] ?? -1;
  const classesOf = (at: number): readonly number[] => classes.actual[actual[at] ?? -1] ?? [];
  const [expectedAt, actualAt] = [new Map<number, number[]>(), new Map<number, number[]>()];
  expected.forEach((_, at) => addTo(expectedAt, classOf(at), at));
  actual.forEach((_, at) => classesOf(at).forEach((each) => addTo(actualAt, each, at)));
  const distance = (places: readonly number[] = [], from: number): number =>
    (places[firstOver(places, from)] ?? Infinity) - from;

  const gaps: { expected: number[]; actual: number[] }[] = [];
  let gap: (typeof gaps)[number] | undefined;
  for (let [wanted, came] = [0, 0]; wanted < expected.length || came < actual.length;) {
    if (classesOf(came).includes(classOf(wanted))) {
      [wanted, came, gap] = [wanted + 1, came + 1, undefined];
      continue;
    }
    if (!gap) gaps.push((gap = { expected: [], actual: [] }));
    // Whichever side finds its partner sooner stays, and the other moves on.
    const untilWanted = Math.min(...classesOf(came).map((each) => distance(expectedAt.get(each), wanted)));
    const untilCame = distance(actualAt.get(classOf(wanted)), came);
    const surplus = expected.length - wanted - (actual.length - came);
    const isChanged = surplus === 0 && classesOf(came + 1).includes(classOf(wanted + 1));
    const skipsExpected =
      came === actual.length ||
      (wanted < expected.length && (untilWanted === untilCame ? surplus >= 0 : untilWanted < untilCame));
    if (skipsExpected || isChanged) gap.expected.push(expected[wanted++] ?? 0);
    if (!skipsExpected || isChanged) gap.actual.push(actual[came++] ?? 0);
  }
  return gaps;
}

/**
 * Pairs as many messages as can be, in any order, as a map from each expected place. A message that satisfies several
 * classes gives way to one that has no other choice, which is the usual search for an augmenting path.
 */
export function matchInAnyOrder(classes: Classes, { expected, actual }: Places): Map<number, number> {
  const [wanted, taken] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const place of expected) addTo(wanted, classes.expected[place] ?? -1, place);
  /** Classes from which no search can reach a free place. */
  const exhausted = new Set<number>();
  const choicesOf = (place: number): number[] =>
    (classes.actual[place] ?? []).filter((each) => wanted.has(each) && !exhausted.has(each));
  for (const place of actual) {
    const ways = new Map<number, { mover: number; from?: number }>(
      choicesOf(place).map((each) => [each, { mover: place }]),
    );
    let free: number | undefined;
    for (const reached of ways.keys()) {
      const holders = taken.get(reached) ?? [];
      if (holders.length < (wanted.get(reached)?.length ?? 0)) {
        free = reached;
        break;
      }
      for (const mover of holders)
        for (const next of choicesOf(mover)) if (!ways.has(next)) ways.set(next, { mover, from: reached });
    }
    if (free === undefined) for (const reached of ways.keys()) exhausted.add(reached);
    for (let to = free, way; to !== undefined && (way = ways.get(to)); to = way.from) {
      const left = way.from === undefined ? undefined : taken.get(way.from);
      left?.splice(left.indexOf(way.mover), 1);
      addTo(taken, to, way.mover);
    }
  }
  return new Map(
    [...taken].flatMap(([each, places]) =>
      places.map((place, at) => [wanted.get(each)?.[at] ?? -1, place] as const),
    ),
  );
}
