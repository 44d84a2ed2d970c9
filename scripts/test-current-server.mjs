// Debian's nats-server is years old, so the engine's tests also run against a current one, built with Go.
import { explain, importTypeScript, run, say, tool } from './steps.mjs';

const { buildCurrentNatsServer, findGo } = await importTypeScript('electron/sandbox/server-program.ts');

if (findGo()) {
  const env = { ...process.env, SINKBENCH_NATS_SERVER: await buildCurrentNatsServer(say).catch(explain) };
  await run(tool('vitest', 'run', ...process.argv.slice(2)), { env });
} else {
  say('Go is not installed, so the tests against a current nats-server did not run.');
}
