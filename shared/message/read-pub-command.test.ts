import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pubCommand } from './pub-command';
import { isPubCommand, readPubCommand } from './read-pub-command';

function read(command: string) {
  expect(isPubCommand(command)).toBe(true);
  const { message, remarks } = readPubCommand(command);
  return { ...message, data: Buffer.from(message.data).toString(), remarks };
}

test('whatever Copy as nats pub writes is read back as the same message', () => {
  const data = fc.oneof(
    fc.uint8Array(),
    fc
      .string({ unit: fc.constantFrom(...'{}"\'\\@$ -|é\n%a') })
      .map((text) => new TextEncoder().encode(text)),
  );
  const value = fc.string().map((text) => text.trim());
  fc.assert(
    fc.property(data, value, (bytes, text) => {
      const message = { subject: 'a.b', id: 'm-1', headers: [['Key', text]], data: bytes };
      const back = readPubCommand(pubCommand(message)).message;
      expect({ ...back, data: [...back.data] }).toEqual({ ...message, data: [...bytes] });
    }),
    { seed: 18, numRuns: 500 },
  );
});

test('a command is read as people write it, and its login is never taken', () => {
  const command = `$ nats -s nats://me:secret@host pub orders.eu \\\r\n  '{"n": 1}' -H "Nats-Msg-Id: a-1" -HShop:web --count 5\n`;
  expect(read(command)).toEqual({
    subject: 'orders.eu',
    id: 'a-1',
    headers: [['Shop', 'web']],
    data: '{"n": 1}',
    remarks: ["The job's own settings apply, not -s or --count."],
  });
  expect(read('echo hello | nats publish a.b').data).toBe('hello\n');
  expect(read('nats pub a.b "n {{Count}} $USER"')).toMatchObject({
    data: 'n {{Count}} $USER',
    remarks: ['Any template or shell variable in it was kept as text.'],
  });
});

test.each([
  ['nats pub a.b "open', 'not closed'],
  ['nats pub a.b two words', 'more words'],
  ['nats pub -H Shop a.b', 'Name:value'],
  ['nats pub --count 2', 'no subject'],
])('%s is refused with its cause', (command, cause) => {
  expect(() => readPubCommand(command)).toThrow(cause);
});
