import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ByteWriter } from '../../electron/engine/system/byte-writer';
import { writeFrame } from '../../electron/engine/nats/frame';
import { pubCommand, pubLimit } from './pub-command';
import { frameHead } from './wire';

const message = (data, rest = {}) => ({
  subject: 'a.b',
  id: null,
  headers: [],
  data: Buffer.from(data),
  ...rest,
});

/** What a real shell hands to a command named nats. */
function handedOver(command) {
  const output = execFileSync(
    'sh',
    ['-c', `nats() { cat; printf '\\0%s' "$@" >&3; }\n{ ${command}; } 3>&1 >&2`],
    { input: '', stdio: ['pipe', 'pipe', 'ignore'] },
  );
  return output.toString().split('\0').slice(1);
}

it('reads as one would type it', () => {
  expect(pubCommand(message('{"n":1}', { id: 'm-1' }))).toBe(
    `nats pub --header=Nats-Msg-Id:m-1 -- a.b '{"n":1}'`,
  );
});

it('keeps what a shell would act on as text', () => {
  const text = `it's $(echo x) \`echo y\` "z"; * \\`;
  const command = pubCommand(message(text, { subject: '-$HOME.>', headers: [["k'", text]] }));
  expect(handedOver(command)).toEqual(['pub', `--header=k':${text}`, '--', '-$HOME.>', text]);
});

it('keeps what the nats tool would act on as text', () => {
  expect(handedOver(pubCommand(message('@file {{Count}}', { id: '{\t' })))).toEqual([
    'pub',
    String.raw`--header=Nats-Msg-Id:{{"{\u0009"}}`,
    '--',
    'a.b',
    '{{"@"}}file {{"{{"}}Count}}',
  ]);
});

it('names the headers that the nats tool cannot send', () => {
  const limitOf = (header) => pubLimit(message('', { headers: [header] }));
  expect(
    [
      ['k', 'a b'],
      ['k', ' a'],
      ['a/b', ''],
    ].map(limitOf),
  ).toEqual([undefined, expect.stringContaining('trims'), expect.stringContaining('a/b')]);
});

it('pipes any other bytes in exactly', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300, size: 'max' }), (bytes) => {
      const data = Buffer.from([45, ...bytes.filter((byte) => byte !== 123), 0, 10]);
      expect(execFileSync('sh', ['-c', `nats() { cat; }\n${pubCommand(message(data))}`])).toEqual(data);
    }),
    { seed: 1, numRuns: 20 },
  );
});

it.each([
  message('é'),
  message('x', {
    id: 'm',
    headers: [
      ['Nats-Msg-Id', 'm'],
      ['k', ' v '],
    ],
  }),
])('shows the frame that the publisher writes', (sent) => {
  const out = new ByteWriter();
  writeFrame(out, sent, Buffer.from('_INBOX.'), 7);
  expect(out.bytes.toString('utf8', 0, out.length)).toBe(`${frameHead(sent, '_INBOX.7')}${sent.data}\r\n`);
});
