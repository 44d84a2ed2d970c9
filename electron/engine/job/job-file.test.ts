import {
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { readJobText, surroundingsOf } from './job-file';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sinkbench-job-file-')));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

it('keeps a byte-order mark and line ends', () => {
  expect(readJobText(file('bom.conf', '\ufeffa = 1\r\n'))).toBe('\ufeffa = 1\r\n');
});

it('names what is wrong with a file that it cannot read as a job', () => {
  const huge = file('huge.conf', '');
  truncateSync(huge, 32 * 2 ** 20 + 1);
  expect(() => readJobText(huge)).toThrow('32 MiB');
  expect(() => readJobText(join(folder, 'absent.conf'))).toThrow('no file');
  expect(() => readJobText(folder)).toThrow('not a file');
  expect(() => readJobText(file('wide.conf', Buffer.from('\ufeffa = 1', 'utf16le')))).toThrow('UTF-16');
  expect(() => readJobText(file('latin.conf', Buffer.from('a = 1\nb = "é"', 'latin1')))).toThrow('line 2');
});

it('includes files beside the job, and none that a link leads out to', () => {
  mkdirSync(join(folder, 'jobs'));
  file('jobs/common.conf', 'a = 1');
  symlinkSync(file('private.conf', 'b = 2'), join(folder, 'jobs/link.conf'));
  const mayRead = (path) => path.startsWith(join(folder, 'jobs'));
  const { readInclude } = surroundingsOf({
    path: join(folder, 'jobs/job.conf'),
    variables: new Map(),
    mayRead,
  });
  expect(readInclude('common.conf', undefined).text).toBe('a = 1');
  expect(readInclude('absent.conf', undefined)).toBeUndefined();
  expect(() => readInclude('link.conf', undefined)).toThrow('outside');
});
