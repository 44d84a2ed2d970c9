import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findDebianServer } from '../../electron/sandbox/server-program';
import { inFolderWith, sinkbench } from '../support/command';
import { jobText } from '../support/jobs';
import { scratchFolder } from '../support/scratch-folder';

test.each(['ref', 'none'])(
  'the leader-kill drill with the id %s counts what the stream holds, and leaves nothing behind',
  async (id) => {
    const TMPDIR = scratchFolder();
    const { code, stderr, lines } = await sinkbench(
      ['run', 'examples/leader-kill.conf', '--sandbox', '--json', '-i', `id=${id}`],
      { env: { TMPDIR } },
    );
    expect(code, stderr).toBe(0);
    const [{ leaderKill }] = lines('summary');
    const lastSeq = Math.max(...lines('ack').map(({ seq }) => seq));
    expect(leaderKill).toMatchObject({
      afterRows: 500,
      lost: 0,
      storedTwice: id === 'ref' ? 0 : lastSeq - 1000,
      sentAgain: lines('ack').filter(({ attempts }) => attempts).length,
    });
    expect(leaderKill.sentAgain).toBeGreaterThan(0);
    expect(readdirSync(TMPDIR)).toEqual([]);
  },
  90_000,
);

test('a setting that the server is too old for, or does not know, is an error that names the version', async () => {
  const runWith = (setting: string, env = {}) =>
    sinkbench(['run', 'job.conf', '--sandbox'], {
      env,
      ...inFolderWith({
        'job.conf': jobText({
          rest: `bench { sandbox { streams { A { subjects = ["a.>"], ${setting} } } } }`,
        }),
      }),
    });
  const old = await runWith('allow_atomic = true', { SINKBENCH_NATS_SERVER: await findDebianServer() });
  expect([old.code, old.stderr]).toEqual([
    2,
    expect.stringMatching(/allow_atomic needs nats-server 2.12 or later, and the sandbox runs 2\.\d+/),
  ]);
  expect((await runWith('teleport = true')).stderr).toMatch(
    /nats-server 2.\S+ does not know the setting teleport/,
  );
});

test('a control header that the job lists passes --strict', async () => {
  const job = (rest: string) =>
    jobText({
      fields: 'headers = "map<string,string>", data = bytes',
      rows: ['[{ Nats-TTL = 1m }, "aGk="]'],
      sink: 'format = native, subject = a',
      rest,
    });
  const codeOf = async (rest: string) =>
    (await sinkbench(['check', 'job.conf', '--strict'], inFolderWith({ 'job.conf': job(rest) }))).code;
  expect([await codeOf('bench { control_headers = [nats-ttl] }'), (await codeOf('')) === 0]).toEqual([
    0,
    false,
  ]);
});
