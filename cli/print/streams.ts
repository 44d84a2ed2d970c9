import { jsonLine } from '../../electron/engine/reports/json-lines';
import { streamFacts, type Consumer, type Stream } from '../../shared/streams/stream';
import { figure } from '../../shared/text/figures';
import { inert } from '../../shared/text/inert';
import { results } from './terminal';

export function streamLine(stream: Stream, consumers: readonly Consumer[] | null): string {
  const { name, messages, bytes, firstSeq, lastSeq, leader = null, config } = stream;
  const subjects = config.subjects ?? [];
  return jsonLine({
    type: 'stream',
    name,
    subjects,
    messages,
    bytes,
    firstSeq,
    lastSeq,
    leader,
    config,
    consumers,
  });
}

function consumerText({ name, filters, pending, unacked }: Consumer): string {
  const filter = filters.length > 0 ? ` on ${filters.join(', ')}` : '';
  return `${name}${filter}: ${figure(pending)} pending, ${figure(unacked)} unacked`;
}

export function streamText(stream: Stream, consumers: readonly Consumer[] | null): string {
  const facts = [
    ...streamFacts(stream),
    ...(consumers?.map((consumer) => ['Consumer', consumerText(consumer)]) ?? [
      ['Consumers', `${figure(stream.consumerCount)}, not listed`],
    ]),
  ];
  const lines = facts.map(
    ([label = '', text = '']) =>
      `  ${results.paint('dim', label.toLowerCase().padEnd(16))}  ${inert(text)}\n`,
  );
  return `${results.paint('bold', inert(stream.name))}\n${lines.join('')}\n`;
}
