import { expect, test } from 'vitest';
import { jobText } from '../../../e2e/support/jobs';
import { loadFile } from './load-file';

const load = (url: string, hasOtherTarget = false) =>
  loadFile(jobText({ sink: `subject = s, url = "${url}"` }), {
    path: 'job.conf',
    variables: new Map(),
    hasOtherTarget,
  }).diagnostics;

test.each(['http://host', 'nats://${host}:4222', 'nats://host:99999'])(
  'the url %s, which no run could use, gets a warning unless another target takes its place',
  (url) => {
    expect(load(url)).toMatchObject([{ severity: 'warning', code: 'bad-url' }]);
    expect(load(url, true)).toEqual([]);
  },
);
