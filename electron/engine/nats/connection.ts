import { randomBytes } from 'node:crypto';
import type { Msg, NatsError } from 'nats';
import type { Message } from '../../../shared/message/message';
import { FailureError, type Failure } from '../../../shared/run/failure';
import type { ServerFacts, Target } from '../../../shared/run/target';
import { ByteWriter } from '../system/byte-writer';
import { shortcutAcks } from './ack-shortcut';
import { parseAddresses, type Address } from './address';
import {
  ApiRefusal,
  jetStreamDisabled,
  requestDenied,
  requestUnanswered,
  unknownDomain,
} from './api-failure';
import { connectTimeoutMs, type Transport } from './client';
import { writeFrame } from './frame';
import { logIn } from './log-in';
import { apiErrorOf, jsonObjectOf, readPublishReply, type PublishReply } from './reply';
import { checkSubjectSettings } from './subject-settings';
import { canTrace, tooOldToTrace, Trace, traceDenied, type Route } from './trace';

export interface PublishListener {
  /** A ticket may be answered more than once, when others subscribe to its subject. */
  onReply(ticket: number, reply: PublishReply): void;
  /** The server names only the subject of a publish that it denies. */
  onDenied(subject: string): void;
}

interface Reply {
  /** 0 unless the server set one, such as 503 for no responders. */
  readonly status: number;
  readonly data: Uint8Array;
}

interface OpenRequest {
  /** The request fails when the server denies a publish to this. */
  readonly subject: string;
  readonly finish: (result: Reply | Failure) => void;
}

const requestTimeoutMs = 5000;
/** Sending this much early lets the server work while the rest of a window is written. */
const sendAtBytes = 32 * 1024;
/** Enough traces to see a branch that a weighted mapping takes for one message in twenty, 19 times in 20. */
const repeatedTraces = 60;
const lastTicket = 2 ** 30 - 1;

/** Tries each of the target's URLs in turn. Throws `FailureError`. */
export async function connect(target: Target, signal?: AbortSignal): Promise<Connection> {
  checkSubjectSettings(target);
  const errors: unknown[] = [];
  for (const address of parseAddresses(target.url)) {
    signal?.throwIfAborted();
    const hangUp = new AbortController();
    const giveUp = (): void => hangUp.abort();
    signal?.addEventListener('abort', giveUp);
    try {
      const connection = new Connection(await logIn(address, target, hangUp.signal), address, target, hangUp);
      await connection.openInbox();
      return connection;
    } catch (error) {
      giveUp();
      errors.push(error);
    } finally {
      signal?.removeEventListener('abort', giveUp);
    }
  }
  // A server that answered says more about what is wrong than one that is down.
  throw (
    errors.find((error) => error instanceof FailureError && error.failure.code !== 'connection-refused') ??
    errors[0]
  );
}

const goEscapes: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', v: '\v' };

/** The server quotes a denied subject as a Go string. */
function unquoted(subject: string): string {
  return subject.replace(/\\(x\w{2}|u\w{4}|U\w{8}|.)/g, (_, escape: string) =>
    escape.length > 1 ? String.fromCodePoint(parseInt(escape.slice(1), 16)) : (goEscapes[escape] ?? escape),
  );
}

/** One socket to one server. It never reconnects, so nothing is sent later than its caller believes. */
export class Connection {
  readonly facts: ServerFacts;
  /** A server makes up a new one each time that it starts. */
  readonly serverId: string | undefined;
  /** The JetStream domain of the server at the other end, which may not be the target's. */
  readonly serverDomain: string | undefined;
  readonly isClustered: boolean;
  /** Resolves with why the connection broke, or with nothing after `close()`. */
  readonly closed: Promise<Failure | undefined>;

  private readonly inbox: string;
  private readonly inboxBytes: Uint8Array;
  private readonly frames = new ByteWriter();
  private readonly requests = new Map<number, OpenRequest>();
  private listener: PublishListener | undefined;
  /** Why no trace may be sent on this connection. */
  private cannotTrace: Failure | undefined;
  private unreadable: unknown;
  private ticket = 0;
  private sendQueued = false;

  constructor(
    private readonly transport: Transport,
    address: Address,
    private readonly target: Target,
    private readonly hangUp: AbortController,
  ) {
    const { client } = transport;
    const secure = client.protocol.transport.isEncrypted();
    const transports = {
      nats: secure ? 'TLS' : 'TCP',
      tls: 'TLS',
      ws: 'WebSocket',
      wss: 'secure WebSocket',
    } as const;
    this.facts = {
      url: address.url,
      transport: transports[address.scheme],
      // A server that was given no name answers with its 56-letter id.
      name:
        client.info && client.info.server_name !== client.info.server_id
          ? client.info.server_name
          : address.url,
      version: client.info?.version ?? '',
      jetStream: client.info?.jetstream === true,
      maxPayload: client.info?.max_payload ?? 0,
    };
    this.serverId = client.info?.server_id;
    this.serverDomain = (client.info as { domain?: string } | undefined)?.domain;
    this.isClustered = client.info?.cluster !== undefined;
    this.cannotTrace = canTrace(this.facts.version) ? undefined : tooOldToTrace(this.facts.version);
    this.inbox = `${target.inboxPrefix || '_INBOX'}.${randomBytes(9).toString('base64url')}.`;
    this.inboxBytes = Buffer.from(this.inbox);
    this.closed = client.closed().then((error) => {
      const failure = hangUp.signal.aborted ? undefined : this.lost(this.unreadable ?? error);
      hangUp.abort();
      for (const request of this.requests.values()) request.finish(failure ?? this.lost());
      return failure;
    });
    void this.watchDenials();
  }

  get isOpen(): boolean {
    return !this.hangUp.signal.aborted;
  }

  /** Subscribes and waits for the server's word, since without an inbox rows would be stored but never acked. */
  async openInbox(): Promise<void> {
    let denied = false;
    this.transport.client.subscribe(`${this.inbox}*`, {
      callback: (error: NatsError | null, reply: Msg) => {
        if (error) denied = true;
        else this.receive(reply);
      },
    });
    await this.rtt();
    if (!denied) return;
    throw new FailureError({
      code: 'inbox-denied',
      message: `This user may not subscribe to ${this.target.inboxPrefix || '_INBOX'}.>, where acks arrive.`,
      next: 'Allow that subscription, or give the connection an inbox prefix that the user may subscribe to.',
    });
  }

  /** In milliseconds. */
  rtt(timeoutMs = connectTimeoutMs): Promise<number> {
    const start = performance.now();
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new FailureError(this.lost()));
      const timer = setTimeout(fail, timeoutMs).unref();
      this.hangUp.signal.addEventListener('abort', fail);
      void this.transport.client
        .flush()
        .then(() => resolve(performance.now() - start), fail)
        .finally(() => {
          clearTimeout(timer);
          this.hangUp.signal.removeEventListener('abort', fail);
        });
    });
  }

  /** Call it once, before the first publish. */
  listen(listener: PublishListener): void {
    this.listener = listener;
    const breakOff = (error: unknown): void => {
      this.unreadable = error;
      void this.transport.client.close();
    };
    shortcutAcks(this.transport, this.inbox, (ticket, ack) => listener.onReply(ticket, ack), breakOff);
  }

  /** Returns the ticket under which the listener hears the answer. The message must be legal and within `maxPayload`. */
  publish(message: Message): number {
    this.ticket = this.nextTicket();
    writeFrame(this.frames, message, this.inboxBytes, this.ticket);
    if (this.frames.length >= sendAtBytes) this.send();
    else if (!this.sendQueued) {
      this.sendQueued = true;
      void Promise.resolve().then(this.send);
    }
    return this.ticket;
  }

  /** A core request to a legal subject. Throws `FailureError` when it is denied or gets no answer. */
  request(
    subject: string,
    data: Uint8Array,
    timeoutMs = requestTimeoutMs,
    headers: Message['headers'] = [],
  ): Promise<Reply> {
    if (!this.isOpen) return Promise.reject(new FailureError(this.lost()));
    return new Promise((resolve, reject) => {
      const ticket = this.publish({ subject, id: null, headers, data });
      const finish = (result: Reply | Failure): void => {
        clearTimeout(timer);
        this.requests.delete(ticket);
        if ('code' in result) reject(new FailureError(result));
        else resolve(result);
      };
      const timer = setTimeout(() => finish(requestUnanswered(subject)), timeoutMs);
      this.requests.set(ticket, { subject, finish });
    });
  }

  /**
   * Where a message to this legal subject would go. Nothing is stored or delivered. Throws `FailureError` when the
   * server is too old for that, this user may not ask, or the connection is lost.
   */
  trace(subject: string, timeoutMs = requestTimeoutMs): Promise<Route> {
    const obstacle = this.isOpen ? this.cannotTrace : this.lost();
    if (obstacle) return Promise.reject(new FailureError(obstacle));
    return new Promise((resolve, reject) => {
      const trace = new Trace();
      // The server sends its reports here in this user's name, so the user must be allowed to publish to it.
      const reportsTo = `${this.inbox}${this.nextTicket()}`;
      const headers = [
        ['Nats-Trace-Dest', reportsTo],
        ['Nats-Trace-Only', 'true'],
      ] as const;
      const ticket = this.publish({ subject, id: null, headers, data: new Uint8Array() });
      const end = (failure?: Failure): void => {
        clearTimeout(timer);
        this.requests.delete(ticket);
        if (failure) reject(new FailureError(failure));
        else resolve(trace.route());
      };
      const finish = (result: Reply | Failure): void => {
        if ('code' in result) {
          if (result.code === 'api-denied')
            this.cannotTrace = traceDenied(this.target.inboxPrefix || '_INBOX');
          end(this.cannotTrace ?? result);
        } else if (trace.add(jsonObjectOf(result.data))) end();
      };
      const timer = setTimeout(end, timeoutMs);
      this.requests.set(ticket, { subject: reportsTo, finish });
    });
  }

  /** Many traces of one subject. They differ where a weighted mapping picks anew for each message. */
  traceRepeatedly(subject: string, timeoutMs?: number): Promise<Route[]> {
    return Promise.all(Array.from({ length: repeatedTraces }, () => this.trace(subject, timeoutMs)));
  }

  /** Asks the JetStream API, as in `api('STREAM.INFO.ORDERS')`. Its "no" is an `ApiRefusal`. An empty `domain` is the server's own. */
  async api<Response>(
    path: string,
    body?: object,
    timeoutMs?: number,
    domain = this.target.domain,
  ): Promise<Response> {
    const subject = `$JS.${domain ? `${domain}.` : ''}API.${path}`;
    const { status, data } = await this.request(
      subject,
      Buffer.from(body ? JSON.stringify(body) : ''),
      timeoutMs,
    );
    if (status === 503) {
      throw new FailureError(
        domain ? unknownDomain(domain) : jetStreamDisabled(this.facts.jetStream ? 'account' : 'server'),
      );
    }
    const response = jsonObjectOf(data);
    if (!response) throw new FailureError(requestUnanswered(subject));
    const error = apiErrorOf(response);
    if (error) throw new ApiRefusal(subject, error);
    return response as Response;
  }

  /** Drops the socket at once, with whatever it has not yet sent. */
  async close(): Promise<void> {
    this.hangUp.abort();
    await this.transport.client.close();
  }

  private nextTicket(): number {
    return this.ticket === lastTicket ? 1 : this.ticket + 1;
  }

  private readonly send = (): void => {
    this.sendQueued = false;
    const { bytes, length } = this.frames;
    this.frames.length = 0;
    if (length > 0 && this.isOpen) this.transport.write(bytes.subarray(0, length));
  };

  private receive(reply: Msg): void {
    const ticket = Number(reply.subject.slice(this.inbox.length));
    const status = reply.headers?.code ?? 0;
    const request = this.requests.get(ticket);
    if (request) request.finish({ status, data: reply.data });
    else this.listener?.onReply(ticket, readPublishReply(status, reply.data));
  }

  private async watchDenials(): Promise<void> {
    for await (const { permissionContext: denial } of this.transport.client.status()) {
      if (denial?.operation !== 'publish') continue;
      const denied = unquoted(denial.subject);
      for (const { subject, finish } of this.requests.values()) {
        if (subject === denied) finish(requestDenied(subject));
      }
      this.listener?.onDenied(denied);
    }
  }

  private lost(error?: unknown): Failure {
    const reason = error instanceof Error && error.message ? ` (${error.message})` : '';
    return {
      code: 'connection-lost',
      message: `The connection to ${this.facts.url} was lost${reason}.`,
      next: 'Check the server and the network. With bench.retries a run reconnects by itself.',
    };
  }
}
