// Debian's nats-server is years old, so the engine's tests also run against a current one.
import { explain, importTypeScript, run, say, tool } from './steps.mjs';

const { currentVersion, findNatsRelease } = await importTypeScript('electron/sandbox/server-program.ts');
const server = await findNatsRelease(currentVersion, say).catch(explain);

await run(tool('vitest', 'run', ...process.argv.slice(2)), {
  env: { ...process.env, SINKBENCH_NATS_SERVER: server },
});
