import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { inFolderWith, sinkbench } from '../../e2e/support/command';
import { jobText } from '../../e2e/support/jobs';
import { scratchFolder } from '../../e2e/support/scratch-folder';
import { parseServerConfig, UnsetVariable } from '../../shared/server-config/parse';
import { printServerConfig } from '../../shared/server-config/print';
import { findNatsServer } from './server-program';

const plain = (value) => {
  if (value instanceof UnsetVariable) throw new Error('unset');
  return value instanceof Map
    ? Object.fromEntries([...value].map(([key, item]) => [key, plain(item)]))
    : Array.isArray(value)
      ? value.map(plain)
      : value;
};

const { constantFrom: oneOf, tuple, array } = fc;
const joined = (...parts) =>
  tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((texts) =>
    texts.join(''),
  );
const key = (name: string) =>
  joined(oneOf(name, `"${name}"`, `'${name}'`), oneOf(': ', ':', ' = ', '=', ' ', ' :\t'));
const end = oneOf('\n', '\r\n', ', ', ';', ' # a "note" {\n', ' // note\n', ',\n\n');
const text = oneOf(
  'a.b',
  '"a b"',
  "'a\\b'",
  '"q\\"\\x41\\t"',
  'x#y',
  'http://h:1/p',
  '127.0.0.1:4222',
  '1s',
  '$TAG',
  '"$TAG"',
  '$2a$11$x',
  'é',
);
const list = (item) =>
  joined(
    oneOf('[', '[ ', '[\n'),
    array(item, { minLength: 1, maxLength: 3 }).chain((items) =>
      oneOf(', ', ' ,', '\n', ' # c\n').map((mark) => items.join(mark)),
    ),
    oneOf(']', ' ]', ',]', '\n]'),
  );
const user = joined('{', key('user'), 'etl', end, key('password'), text, oneOf('}', ' }', '\n}'));
const config = joined(
  'TAG = shared\nSIZE: 2KB\n',
  key('server_tags'),
  list(oneOf('$TAG', 'b')),
  end,
  key('server_name'),
  oneOf('n1', '$TAG'),
  end,
  key('max_payload'),
  oneOf('1MB', '512k', '4Kib', '1000', '$SIZE'),
  end,
  key('max_control_line'),
  '$SIZE',
  end,
  key('debug'),
  oneOf('true', 'OFF', 'yes'),
  end,
  oneOf('', 'include more.conf\n', "INCLUDE './more.conf';"),
  key('authorization'),
  '{ ',
  key('users'),
  '[',
  user,
  ']',
  oneOf('}', '\n}', '; }'),
  '\nserver_metadata { a: $TAG }',
  oneOf('', '\n'),
);
/** Half of the files get a slip of one character. */
const typed = tuple(config, fc.nat(), fc.boolean(), oneOf('', '"', '{', '}', ']', ',', ' ', '\n', ':')).map(
  ([whole, at, isKept, mark]) =>
    isKept ? whole : whole.slice(0, at % whole.length) + mark + whole.slice((at % whole.length) + 1),
);

test('generated configs are read as nats-server -t reads them', async () => {
  const [program, folder] = [await findNatsServer(), scratchFolder({ 'more.conf': 'max_connections: 7\n' })];
  const verdictOf = (content: string) => {
    writeFileSync(join(folder, 'server.conf'), content);
    const { stdout, stderr } = spawnSync(program, ['-t', '-c', 'server.conf'], {
      cwd: folder,
      encoding: 'utf8',
      env: {},
    });
    return {
      digest: /sha256:\w+/.exec(stdout + stderr)?.[0],
      isBadSyntax: /Parse error|variable reference|include file|config is invalid/i.test(stderr),
    };
  };
  const more = { name: 'more.conf', text: 'max_connections: 7\n' };
  const include = (name: string) => (name.replace('./', '') === more.name ? more : expect.unreachable());
  const seen = { same: 0, refused: 0 };
  for (const content of fc.sample(typed, { seed: 20261229, numRuns: 300 })) {
    const read = () => {
      const { config: map, variables } = parseServerConfig(
        { name: 'server.conf', text: content, include },
        {},
      );
      // The server refuses a variable that nothing uses, so each is given to a key that a later line sets again.
      const settings = [...map.keys()].filter((name) => !variables.has(name));
      const printed = (names: Iterable<string>) =>
        printServerConfig(plain(new Map([...names].map((name) => [name, map.get(name)]))));
      return (
        printed(variables) +
        [...variables].map((name) => `"${settings[0]}": $${name}\n`).join('') +
        printed(settings)
      );
    };
    const { digest, isBadSyntax } = verdictOf(content);
    if (isBadSyntax) expect(read, content).toThrow();
    else if (digest) {
      expect(read, content).not.toThrow();
      expect(verdictOf(read()).digest, content).toBe(digest);
    }
    seen.refused += Number(isBadSyntax);
    seen.same += Number(Boolean(digest));
  }
  expect(Math.min(seen.same, seen.refused)).toBeGreaterThan(40);
});

const job = (sandbox = '') => jobText({ rest: `bench { sandbox { config = "nats.conf", ${sandbox} } }` });

test('with a production file the sandbox takes none of its ports, dials nothing and writes nowhere else', async () => {
  let dialled = 0;
  const listener = createServer((socket) => socket.destroy(void dialled++)).listen(0, '127.0.0.1');
  onTestFinished(() => void listener.close());
  await once(listener, 'listening');
  const [at, outside] = [`127.0.0.1:${listener.address().port}`, scratchFolder()];
  const production = `listen: ${at}\nhttp: ${at}\nLOG_FILE: "${outside}/log"\npid_file: "${outside}/pid"\nports_file_dir: "${outside}"
    jetstream { store_dir: "${outside}", max_mem: 1GB, domain: hub }\nwebsocket { listen: ${at}, no_tls: true }\ntls { cert_file: none.pem }
    cluster { name: c, listen: ${at}, routes: ["nats://${at}"] }\nleafnodes { remotes: [{ url: "nats://${at}" }] }
    gateway { name: c, listen: ${at}, gateways: [{ name: d, url: "nats://${at}" }] }\nresolver: "URL(http://${at}/)"\ninclude accounts.conf`;
  const accounts = `accounts { 'A" {}\nlog_file: "${outside}/x' { jetstream: true, users: [{ user: etl, password: $UNSET_PASSWORD, allowed_connection_types: [MQTT] }] } }`;
  const folder = inFolderWith({
    'job.conf': job(),
    'nats.conf': production,
    'accounts.conf': accounts.replace(/'A".*\n.*x'/, 'A'),
  });
  const { code, stderr } = await sinkbench(['run', 'job.conf', '--sandbox', '--verify'], folder);
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/leaves out: listen, http, LOG_FILE.*leafnodes, gateway, resolver/),
  ]);
  // A name that looks like more config stays a name.
  writeFileSync(join(folder.cwd, 'accounts.conf'), accounts);
  await sinkbench(['run', 'job.conf', '--sandbox'], folder);
  expect([dialled, readdirSync(outside)]).toEqual([0, []]);
});

test.each([
  ['operator: op.jwt', 'operator mode'],
  ['port: 1\n\nmax_payload: 1 MB', 'nats.conf, line 3'],
  ['max_payload: $NOT_SET_ANYWHERE', 'NOT_SET_ANYWHERE has no value'],
  ['include nats.conf', 'include each other'],
  ['authorization { users: [{ user: a }, { user: b }] }', 'Its users are a, b'],
  ['mappings { "a.*": "b.{{nothing(1)}}" }', 'The server refuses sandbox.config'],
])('%j is refused with its cause', async (content, cause) => {
  const { code, stderr } = await sinkbench(
    ['run', 'job.conf', '--sandbox'],
    inFolderWith({ 'job.conf': job(), 'nats.conf': content }),
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("a user who may publish one subject and nothing else does not hinder Sinkbench's own checks", async () => {
  const narrow = 'authorization { users: [{ user: etl, password: x, permissions { publish: "a.b" } }] }';
  const folder = inFolderWith({
    'job.conf': job(
      'streams { A { subjects = ["a.>"], allow_atomic = true, compression = s2 } } }, expect { streams { A { count = 1 } }',
    ),
    'nats.conf': narrow,
  });
  for (const command of [['run', '--verify'], ['bindings']]) {
    const { code, stdout, stderr } = await sinkbench([...command, 'job.conf', '--sandbox'], folder);
    expect(code, stdout + stderr).toBe(0);
  }
});
