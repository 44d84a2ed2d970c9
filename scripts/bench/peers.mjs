// The Node peers, each in a process of its own: node peers.mjs PEER URL COUNT WINDOW
import { once } from 'node:events';
import { connect as connectSocket } from 'node:net';
import { idOf, payloadBytes, subject } from './workload.mjs';

const [peer, url] = process.argv.slice(2);
const [count, window] = process.argv.slice(4).map(Number);
const payload = 'x'.repeat(payloadBytes);

/** What one would write first with the client. */
async function publishLoop() {
  const client = await (await import('nats')).connect({ servers: url });
  const jetStream = client.jetstream({ timeout: 30_000 });
  const data = Buffer.from(payload);
  const start = performance.now();
  let row = 0;
  const publishNext = async () => {
    while (row < count) await jetStream.publish(subject, data, { msgID: idOf(++row) });
  };
  await Promise.all(Array.from({ length: window }, publishNext));
  const elapsedMs = performance.now() - start;
  await client.close();
  return elapsedMs;
}

/** The ceiling: it writes frames and counts the closing braces of acks, reading nothing else. */
async function socketWithReplies(replyTo) {
  const { hostname, port } = new URL(url);
  const socket = connectSocket({ host: hostname, port: Number(port), noDelay: true });
  await once(socket, 'data');
  socket.write('CONNECT {"verbose":false,"headers":true}\r\nSUB acks 1\r\nSUB acks.* 2\r\nPING\r\n');
  await once(socket, 'data');
  const start = performance.now();
  let sent = 0;
  let acked = 0;
  const fillWindow = () => {
    let frames = '';
    while (sent < count && sent - acked < window) {
      const headers = `NATS/1.0\r\nNats-Msg-Id:${idOf(++sent)}\r\n\r\n`;
      frames += `HPUB ${subject} ${replyTo(sent)} ${headers.length} ${headers.length + payloadBytes}\r\n${headers}${payload}\r\n`;
    }
    if (frames) socket.write(frames, 'latin1');
  };
  fillWindow();
  for await (const chunk of socket) {
    const text = chunk.toString('latin1');
    for (let at = -1; (at = text.indexOf('}', at + 1)) >= 0;) acked++;
    if (acked >= count) break;
    fillWindow();
  }
  return performance.now() - start;
}

const rawSocket = () => socketWithReplies(() => 'acks');

/** The same with a reply subject for each message, which a publisher needs in order to tell whose ack is whose. */
const numberedSocket = () => socketWithReplies((row) => `acks.${row}`);

console.log(JSON.stringify({ elapsedMs: await { publishLoop, rawSocket, numberedSocket }[peer]() }));
