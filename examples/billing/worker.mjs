// Reads orders from the consumer "billing", and writes a bill for each.
// It speaks the NATS protocol itself, so that the example needs no package. A real service would use a client library.
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

const { hostname, port, username, password } = new URL(process.env.NATS_URL);
const login = password ? { user: username, pass: password } : { auth_token: username };
const socket = connect(Number(port), hostname);

function publish(subject, reply, text) {
  socket.write(`PUB ${subject} ${reply} ${Buffer.byteLength(text)}\r\n${text}\r\n`);
}

const pullOrder = () => publish('$JS.API.CONSUMER.MSG.NEXT.ORDERS.billing', '_INBOX.orders', '1');

socket.write(`CONNECT ${JSON.stringify({ ...login, verbose: false })}\r\nSUB _INBOX.orders 1\r\n`);
pullOrder();

// An order is a MSG line, whose fourth word is the subject for its ack, and then one line of JSON.
let ackSubject;
for await (const line of createInterface({ input: socket, crlfDelay: Infinity })) {
  if (line === 'PING') socket.write('PONG\r\n');
  else if (line.startsWith('MSG ')) ackSubject = line.split(' ')[3];
  else if (line.startsWith('{')) {
    const { order, quantity, cents } = JSON.parse(line);
    publish('bills.issued', '', JSON.stringify({ order, total: (quantity * cents) / 100, at: new Date() }));
    publish(ackSubject, '', '+ACK');
    console.log(`Billed order ${order}.`);
    pullOrder();
  }
}
