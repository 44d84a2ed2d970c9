import { once } from 'node:events';
import { createServer, type Server } from 'node:net';

// Below the range from which Linux, macOS and Windows hand out ports, to listeners and to outgoing connections alike.
const firstPort = 20_000;
const lastPort = 32_767;
const blockSize = 64;

let block: Promise<number> | undefined;
let handedOut = 0;

/** Undefined when the port is taken. */
function hold(port: number) {
  const holder = createServer().listen(port, '127.0.0.1').unref();
  return once(holder, 'listening').then(
    (): Server => holder,
    () => undefined,
  );
}

/** A block of ports belongs to the process that listens on its first one. */
async function claimBlock() {
  for (let start = firstPort; start + blockSize <= lastPort; start += blockSize) {
    if (await hold(start)) return start;
  }
  throw new Error(`No block of ports from ${firstPort} is free.`);
}

/**
 * A loopback port that nothing else is given. One that the system picks may go to a test of another file before the
 * server listens on it, or while the server is down.
 */
export async function reservePort() {
  const start = await (block ??= claimBlock());
  for (let tries = 1; tries < blockSize; tries++) {
    const port = start + 1 + (handedOut++ % (blockSize - 1));
    const holder = await hold(port);
    if (holder) return once(holder.close(), 'close').then(() => port);
  }
  throw new Error(`No port from ${start} to ${start + blockSize - 1} is free.`);
}
