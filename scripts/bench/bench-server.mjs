import { connect } from 'nats';
import { explain, importTypeScript, say } from '../steps.mjs';

/** A private server for a benchmark, with a client that manages its streams. */
export async function startBenchServer() {
  const { LocalServer } = await importTypeScript('electron/sandbox/local-server.ts');
  const { findNatsServer } = await importTypeScript('electron/sandbox/server-program.ts');
  const server = new LocalServer(await findNatsServer(say).catch(explain), {});
  await server.start();
  const { folder, tcpUrl, wsUrl } = server;
  const client = await connect({ servers: tcpUrl });
  const { streams } = await client.jetstreamManager({ timeout: 60_000 });
  return {
    folder,
    tcpUrl,
    wsUrl,
    version: client.info?.version,
    streams,
    stop: () => client.close().then(() => server.stop()),
  };
}
