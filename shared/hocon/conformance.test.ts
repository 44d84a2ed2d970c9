import { readdirSync, readFileSync } from 'node:fs';
import { parse as parseExactly } from 'lossless-json';
import { expect, test } from 'vitest';
import { readConfig } from './read';
import { configToJson } from './to-json';

const folder = new URL('../../e2e/conformance/hocon/', import.meta.url);
const bare = {
  syntax: 'hocon',
  variables: new Map(),
  environment: {},
  readInclude: () => undefined,
} as const;

test.each(readdirSync(folder))('the case %s reads as SeaTunnel reads it', (name) => {
  const text = readFileSync(new URL(`${name}/job.conf`, folder), 'utf8');
  const expected = parseExactly(readFileSync(new URL(`${name}/expected.json`, folder), 'utf8'));
  const { config, diagnostics } = readConfig(text, bare);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (expected.error) {
    expect(config).toBeUndefined();
    const line = text.slice(0, errors[0].start).split('\n').length;
    expect(line).toBe(Number(expected.error.line ?? line));
  } else {
    expect(errors).toEqual([]);
    expect(parseExactly(configToJson(config))).toEqual(expected.value);
  }
});
