import { describe, expect, it } from 'vitest';
import { jobText, loadText } from '../../../e2e/support/jobs';
import { configToJson } from '../../hocon/to-json';
import { maskConfig, maskText } from './secrets';

const sink = (options, rest) => jobText({ sink: `subject = "a.b"\n${options}`, rest });

describe('a secret shows in no config, code frame or diagnostic', () => {
  const cases = [
    sink('username = u, password = "hunter2"'),
    sink('"token": hunter2'),
    sink('pasword = "hunter2"'),
    sink('tokne = "hunter2"'),
    sink('token =\n  "hunter2"'),
    sink('token = """one\nhunter2"""'),
    sink('token = "hunter2"\ntoken = "newer"'),
    sink('token = "${t:hunter2}"'),
    sink('url = "nats://u:hunter2@h:4222"'),
    sink('url = "nats://a:1,tls://hunter2@h"'),
    sink('url = "nats://u:p@ss/hunter2@h"'),
    sink('url = "u:hunter2@h:4222"'),
    sink('token = ${b}', 'a = hunter2\nb = x${a}'),
    sink('token = ${vault->nats}\nnote = ${vault}', 'vault { nats = "hunter2" }'),
    sink('url = "nats://u:"${word}"@h"', 'word = "hunter2"'),
    sink('token = ${T}, format = ${T}'),
    sink('token = "aHVudGVyMg=="', 'env { shade.identifier = base64 }'),
    sink('pin = "aHVudGVyMg=="', 'env { shade.identifier = base64, shade.options = [pin] }'),
    sink('', 'transform { Jdbc { url = "jdbc:mysql://h/db?user=u&password=hunter2" } }'),
    sink(
      '',
      'transform { Kafka { kafka.config { sasl.jaas.config = "x hunter2" }, secret_key = [hunter2] } }',
    ),
  ];

  it.each(cases.map((text) => [text.replace(/source \{[^]*"a\.b"/, '…').replace(/\s+/g, ' '), text]))(
    '%s',
    (_, text) => {
      const { config, secrets, diagnostics } = loadText(text, { environment: { T: 'hunter2' } });
      const shown =
        configToJson(maskConfig(config, secrets)) + maskText(text, secrets) + JSON.stringify(diagnostics);
      expect(shown).not.toMatch(/hunter2|aHVudGVyMg/);
      expect(shown).toContain('"subject":"a.b"');
    },
  );

  it.each([
    'password = "hunter2',
    'password = hun$ter:2 hunter2',
    'password = "a"b hunter2"',
    'password "hunter2"',
    'token = ${a}\n{{{\na = hunter2',
    'url = nats://u:hunter2@h:4222',
  ])('nor when the text does not parse: %s', (options) => {
    const text = sink(options);
    const { config, secrets, diagnostics } = loadText(text);
    expect(config).toBeUndefined();
    expect(maskText(text, secrets) + diagnostics.map(({ message }) => message)).not.toContain('hunter2');
    expect(
      maskText(text, secrets)
        .split('\n')
        .map(({ length }) => length),
    ).toEqual(text.split('\n').map(({ length }) => length));
  });
});

it('leaves a column named token, and text that only happens to equal a password', () => {
  const { config, secrets } = loadText(
    jobText({
      fields: 'token = string',
      rows: ['{ token = orders }'],
      sink: 'subject = orders, username = u, password = orders',
    }),
  );
  expect(configToJson(maskConfig(config, secrets))).toMatch(
    /"token":"string".*"token":"orders".*"subject":"orders"/,
  );
});

it('does not give away a password by masking the same word in a diagnostic', () => {
  const [{ message }] = loadText(sink('password = "password"')).diagnostics;
  expect(message).toContain('password needs a username');
});
