import { type MessagePart, messageParts, sendsRowKind } from '../../shared/pipeline/output';
import type { Explanation, Rule } from '../../shared/pipeline/explain';
import type { SinkView } from '../../shared/view/job';

/** Where a wire starts: the subject option, the row's kind or a field. */
export type Outlet = 'subject-option' | 'row-kind' | `field:${string}`;

export interface Wire {
  readonly from: Outlet;
  readonly to: MessagePart;
  /** An idle wire is connected, but carries nothing for this row. */
  readonly state: 'live' | 'idle' | 'broken';
}

function fieldState(part: MessagePart, rule: Rule): Wire['state'] {
  if (rule === 'field') return 'live';
  const isNeeded = part === 'subject' || part === 'data';
  return rule === 'refused' || rule === 'wrong-type' || (rule === 'blank' && isNeeded) ? 'broken' : 'idle';
}

export function wiresOf(sink: SinkView, { parts }: Explanation): Wire[] {
  const wires: Wire[] = [];
  const isField = (name: string | undefined): boolean => sink.fields.some((field) => field.name === name);
  if (sink.output.subject !== undefined) {
    const { rule, field } = parts.subject;
    const isUsed = rule === 'option' || rule === 'fallback' || rule === 'skipped';
    const state = rule === 'refused' && !isField(field) ? 'broken' : isUsed ? 'live' : 'idle';
    wires.push({ from: 'subject-option', to: 'subject', state });
  }
  if (sink.output.kind === 'json') {
    return [
      ...wires,
      ...sink.fields.map(({ name }): Wire => ({ from: `field:${name}`, to: 'data', state: 'live' })),
    ];
  }
  for (const part of messageParts) {
    const { rule, field } = parts[part];
    if (isField(field)) wires.push({ from: `field:${field}`, to: part, state: fieldState(part, rule) });
  }
  if (parts.id.rule === 'id-header')
    wires.push({ from: `field:${parts.headers.field}`, to: 'id', state: 'live' });
  if (sendsRowKind(sink.output)) wires.push({ from: 'row-kind', to: 'headers', state: 'live' });
  return wires;
}

/** An outlet looks like the most telling of its wires. */
export function stateOf(outlet: Outlet, wires: readonly Wire[]): Wire['state'] | undefined {
  return (['broken', 'live', 'idle'] as const).find((state) =>
    wires.some((wire) => wire.from === outlet && wire.state === state),
  );
}
