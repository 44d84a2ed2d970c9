// Where no current nats-server can be had, the sandbox falls back on Debian's, so the engine's tests run on that too.
import { explain, importTypeScript, run, say, tool } from './steps.mjs';

const { findDebianServer } = await importTypeScript('electron/sandbox/server-program.ts');
const server = await findDebianServer(say).catch(explain);

await run(tool('vitest', 'run', ...process.argv.slice(2)), {
  env: { ...process.env, SINKBENCH_NATS_SERVER: server },
});
