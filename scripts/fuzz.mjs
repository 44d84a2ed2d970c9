import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { setUpPackages } from './set-up.mjs';
import { run, tool } from './steps.mjs';

const { seed, runs } = parseArgs({
  options: {
    seed: { type: 'string', default: String(randomInt(2 ** 31)) },
    runs: { type: 'string', default: '20000' },
  },
}).values;

await setUpPackages();
console.log(`To repeat this: npm run fuzz -- --seed ${seed} --runs ${runs}`);
Object.assign(process.env, { SINKBENCH_FUZZ_SEED: seed, SINKBENCH_FUZZ_RUNS: runs });
await run(tool('vitest', 'run', 'e2e/repo/fuzz.test.ts', '--testTimeout=0'));
