import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch-folder';
import { findJobs } from './job-folder';

const job = 'source { FakeSource {} }\nsink { NatsJetStream {} }';

function jobsAmong(files: Record<string, string | Buffer>) {
  const folder = scratchFolder(files);
  return findJobs(folder).map((path) => relative(folder, path).replaceAll('\\', '/'));
}

test('jobs are found at any depth, in the order people number them', () => {
  const names = [
    '10-last.conf',
    '2-first.conf',
    'more/deep.config',
    '.git/x.conf',
    'node_modules/y.conf',
    'a.txt',
  ];
  expect(jobsAmong(Object.fromEntries(names.map((name) => [name, job])))).toEqual([
    '2-first.conf',
    '10-last.conf',
    'more/deep.config',
  ]);
});

test('a JSON job is found and a JSON fixture is not', () => {
  expect(
    jobsAmong({
      'job.json': '{ "env": {}, "source": [{ "plugin_name": "FakeSource" }] }',
      'rows.json': '[{ "source": [{ "a": 1 }] }]',
      'lines.json': '{ "source": "web" }\n{ "source": "app" }',
    }),
  ).toEqual(['job.json']);
});

test('an included fragment is left out, but not a whole job that another builds on', () => {
  expect(
    jobsAmong({
      'base.conf': `include "parts/login.conf"\ninclude required(file("parts/sink"))\n${job}`,
      'fast.conf': 'include "base.conf"\nbench { window = 64 }',
      'parts/login.conf': 'user = ada',
      'parts/sink.conf': 'sink { NatsJetStream {} }',
    }),
  ).toEqual(['base.conf', 'fast.conf']);
});

test('a broken job is listed', () => {
  expect(jobsAmong({ 'broken.conf': 'sorce {{', 'empty.conf': '' })).toEqual(['broken.conf', 'empty.conf']);
});

const jsonJob = '{ "source": [{ "plugin_name": "Jdbc" }], "sink": [{ "plugin_name": "NatsJetStream" }] }';

test.each([
  ['a.json', `// Orders.\n${jsonJob}`],
  ['a.json', `# Orders.\r\n${jsonJob}`],
  ['a.json', `/* Orders. */ ${jsonJob}`],
  ['a.json', `\ufeff${jsonJob}`],
  ['a.json', Buffer.from(`\ufeff${jsonJob}`, 'utf16le')],
  ['a.json', `{ "note": "${'x'.repeat(300_000)}", ${jsonJob.slice(1)}`],
  ['a.json', '{ "sink": { "NatsJetStream": {} } }'],
  ['A.JSON', jsonJob.slice(1)],
  ['a.yaml', '\ufeff# Orders.\n---\nkinesis:\n'],
  ['a.yml', Buffer.from('\ufeffkinesis:\n', 'utf16le')],
])('a job is listed however it was saved: %s, case %#', (name, content) => {
  expect(jobsAmong({ [name]: content, 'compose.yaml': '# kinesis:\nservices:\n' })).toEqual([name]);
});

test('a job is no fragment for being named in a comment, in a cycle, or by a job that builds on it', () => {
  const files = {
    'a.conf': `// include "b.conf"\n${job}`,
    'b.conf': 'sorce {}',
    'c.conf': 'include "d.conf"',
    'd.conf': 'include "c.conf"',
    'e.conf': 'include "a.conf"\nbench { expect { stored = 1 } }',
    'f.conf': 'include "e.conf"',
  };
  expect(jobsAmong(files)).toEqual(Object.keys(files));
});

test('links are followed, a folder is read once, and a link that leads nowhere is listed', () => {
  const folder = scratchFolder({ 'jobs/own/a.conf': job, 'more/b.conf': job, 'c.conf': job });
  const links = {
    'jobs/again': 'own',
    'jobs/c.conf': '../c.conf',
    'jobs/gone': '../nothing',
    'jobs/gone.json': '../nothing.json',
    'jobs/linked': '../more',
    'jobs/own/up': '..',
    'more/back': '../jobs',
    'more/self': '.',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  expect(findJobs(join(folder, 'jobs'))).toEqual(
    ['c.conf', 'gone', 'gone.json', 'linked/b.conf', 'own/a.conf'].map((name) => join(folder, 'jobs', name)),
  );
});
