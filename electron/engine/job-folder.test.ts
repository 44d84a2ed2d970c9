import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch-folder';
import { findJobs } from './job-folder';

const job = 'source { FakeSource {} }\nsink { NatsJetStream {} }';

function jobsAmong(files: Record<string, string>) {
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
