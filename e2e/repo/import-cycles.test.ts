import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { checkout } from '../support/command';

const sources = ['cli', 'electron', 'renderer', 'shared'].flatMap((folder) =>
  readdirSync(join(checkout, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join(folder, name)),
);

const importsOf = (file: string) =>
  ts
    .preProcessFile(readFileSync(join(checkout, file), 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .flatMap(({ fileName }) => ['.ts', '.tsx'].map((ending) => join(dirname(file), fileName + ending)))
    .filter((path) => sources.includes(path));

test('no module imports itself through others, not even for a type', () => {
  const cycles = [];
  const seen = new Set();
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const imported of importsOf(file)) visit(imported, [...trail, file]);
  };
  visit(join('cli', 'sinkbench.ts'), []);
  expect(seen).toContain(join('shared', 'job', 'read', 'load.ts'));
  for (const file of sources) visit(file, []);
  expect(cycles).toEqual([]);
});
