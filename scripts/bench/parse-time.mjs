// Prints how many milliseconds a job takes to parse in a process that has parsed nothing yet.
import { readFileSync } from 'node:fs';
import { importTypeScript } from '../steps.mjs';

const { readConfig } = await importTypeScript('shared/hocon/read.ts');
const text = readFileSync(process.argv[2], 'utf8');
/** @type {Parameters<typeof readConfig>[1]} */
const surroundings = { syntax: 'hocon', variables: new Map(), environment: {}, readInclude: () => undefined };
const start = performance.now();
if (!readConfig(text, surroundings).config) throw new Error('The job does not parse.');
console.log(`${performance.now() - start}`);
