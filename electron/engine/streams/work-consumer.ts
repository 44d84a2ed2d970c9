import { readableText } from '../../../shared/message/payload-text';
import { type FetchedMessage, isStreamName, consumerAnswers } from '../../../shared/streams/stream';
import { shortened } from '../../../shared/text/shortened';
import { Connection } from '../nats/connection';
import { unknownStream } from './list';

// Works a consumer by hand. That takes messages from it, so these are for the sandbox alone.

export async function fetchMessages(
  connection: Connection,
  stream: string,
  consumer: string,
  most: number,
): Promise<FetchedMessage[]> {
  if (![stream, consumer].every(isStreamName)) throw unknownStream(stream);
  const deliveries = await connection.gather(`CONSUMER.MSG.NEXT.${stream}.${consumer}`, {
    body: { batch: most, expires: 200e6 },
    most,
    timeoutMs: 2000,
  });
  return deliveries.map(({ subject, data, reply = '' }) => {
    // The longer form of the subject has a domain and an account before the stream's name.
    const tokens = reply.split('.');
    const [delivery = 0, seq = 0] = tokens.slice(tokens.length === 9 ? 4 : 6).map(Number);
    const text = readableText(data);
    return { seq, delivery, subject, text: text && shortened(text, 200), ackSubject: reply };
  });
}

/** Resolves when the server has taken the answer. */
export async function answerMessage(
  connection: Connection,
  ackSubject: string,
  answer: (typeof consumerAnswers)[number],
): Promise<void> {
  await connection.request(ackSubject, Buffer.from({ ack: '+ACK', nak: '-NAK', term: '+TERM' }[answer]));
}
