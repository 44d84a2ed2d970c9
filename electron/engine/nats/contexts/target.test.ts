import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../e2e/support/scratch-folder';
import { readContextFile } from './read';
import { targetOfContext } from './target';

const targetOf = (keys: object) =>
  targetOfContext(readContextFile(join(scratchFolder({ 'it.json': JSON.stringify(keys) }), 'it.json')));

test('a context that takes its url from nsc is refused, and does not fall back to the default server', () => {
  expect(() => targetOf({ nsc: 'nsc://operator/account/user' })).toThrow('sets nsc');
  expect(() => targetOf({ nsc: 'nsc://operator', user: 'ann' })).toThrow('sets nsc');
});

test('nsc is passed over when the context has its own url and login', () => {
  const url = 'nats://127.0.0.1:1';
  expect(targetOf({ nsc: 'nsc://operator', url, user: 'ann' })).toMatchObject({ url, username: 'ann' });
});
