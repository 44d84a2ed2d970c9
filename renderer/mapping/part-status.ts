import { type MessagePart, partTypes, sendsRowKind } from '../../shared/pipeline/output';
import type { PartExplanation } from '../../shared/pipeline/explain';
import type { SinkView } from '../../shared/view/job';
import type { Tone } from '../ui/status';

export const partTitles: Readonly<Record<MessagePart, string>> = {
  subject: 'Subject',
  id: 'Id',
  headers: 'Headers',
  data: 'Data',
};

interface PartStatus {
  readonly tone: Tone;
  readonly text: string;
}

function fromField(part: MessagePart, { output }: SinkView): string {
  return {
    subject: output.subject === undefined ? 'From the field' : 'The field wins over the fallback',
    id: 'The stream drops repeats',
    headers: sendsRowKind(output) ? 'The map, plus the row kind' : 'One for each entry of the map',
    data: 'Sent byte for byte',
  }[part];
}

/** Which rule won for a part, in words that need no knowledge of SeaTunnel. */
export function statusOf(part: MessagePart, { rule, field }: PartExplanation, sink: SinkView): PartStatus {
  const withoutMap = sendsRowKind(sink.output) ? 'only the row kind' : 'none are sent';
  switch (rule) {
    case 'field':
      return { tone: 'good', text: fromField(part, sink) };
    case 'fallback':
      return { tone: 'caution', text: 'Blank field: the fallback wins' };
    case 'option':
      return { tone: 'good', text: 'The same for every row' };
    case 'id-header':
      return { tone: 'caution', text: 'From the Nats-Msg-Id header' };
    case 'blank':
      if (part === 'id') return { tone: 'caution', text: 'Blank id dropped: no duplicate check' };
      if (part === 'headers') return { tone: 'quiet', text: `Null map: ${withoutMap}` };
      return {
        tone: 'bad',
        text: part === 'data' ? 'Null data: the row fails' : 'Blank, no fallback: the row fails',
      };
    case 'unmapped':
      return {
        tone: 'quiet',
        text: part === 'id' ? 'No id: a replay is stored again' : `No map: ${withoutMap}`,
      };
    case 'skipped':
      return { tone: 'caution', text: `Skipped: there is no field “${field}”` };
    case 'wrong-type':
      return { tone: 'bad', text: `Needs a ${partTypes[part]} field` };
    case 'missing':
      if (part === 'data') return { tone: 'bad', text: 'Choose a bytes field to send' };
      return {
        tone: 'bad',
        text: sink.output.kind === 'json' ? 'Type a subject' : 'Choose a field, or type a subject',
      };
    case 'refused':
      return { tone: 'bad', text: 'Cannot be sent: the row fails' };
    case 'whole-row':
      return { tone: 'good', text: 'The whole row, as JSON' };
    case 'not-in-json':
      return {
        tone: 'quiet',
        text: part === 'id' ? 'None: a replay is stored again' : 'None in JSON format',
      };
  }
}
