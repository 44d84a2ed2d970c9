import { randomBytes } from 'node:crypto';
import type { Msg, NatsError } from 'nats';
import type { Message } from '../../../shared/message/message';
import { FailureError, type Failure } from '../../../shared/run/failure';
import type { ServerFacts, Target } from '../../../shared/run/target';
import { ByteWriter } from '../system/byte-writer';
import { parseAddresses, type Address } from './address';
import { requestUnanswered } from './api-failure';
import { shortcutAcks } from './client/ack-shortcut';
import { connectTimeoutMs, type Transport } from './client/client';
import { watchDenials } from './client/denials';
import { type GatherRequest, type Delivery, gather } from './client/gather';
import { logIn } from './client/log-in';
import { serverFactsOf } from './client/server-facts';
import { writeFrame } from './frame';
import { apiResponseOf, apiSubject, nobodyAnswers, type ApiPlace } from './jetstream-api';
import { OpenRequests, type Expectation } from './open-requests';
import { readPublishReply, type PublishReply, type Reply } from './reply';
import { checkSubjectSettings } from './subject-settings';
import type { Route } from './trace';
import { Tracer } from './tracer';

export interface PublishListener {
  /** A ticket may be answered more than once, when others subscribe to its subject. */
  onReply(ticket: number, reply: PublishReply): void;
  /** The server names only the subject of a publish that it denies. */
  onDenied(subject: string): void;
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
  private readonly requests = new OpenRequests();
  private readonly tracer: Tracer;
  private listener: PublishListener | undefined;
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
    const inboxPrefix = target.inboxPrefix || '_INBOX';
    this.facts = serverFactsOf(client, address);
    this.serverId = client.info?.server_id;
    this.serverDomain = (client.info as { domain?: string } | undefined)?.domain;
    this.isClustered = client.info?.cluster !== undefined;
    this.tracer = new Tracer({
      version: this.facts.version,
      inboxPrefix,
      nextReplySubject: () => `${this.inbox}${this.nextTicket()}`,
      exchange: (message, expectation) => this.exchange(message, expectation),
    });
    this.inbox = `${inboxPrefix}.${randomBytes(9).toString('base64url')}.`;
    this.inboxBytes = Buffer.from(this.inbox);
    this.closed = client.closed().then((error) => {
      const failure = hangUp.signal.aborted ? undefined : this.lost(this.unreadable ?? error);
      hangUp.abort();
      this.requests.failAll(failure ?? this.lost());
      return failure;
    });
    void watchDenials(client, (subject) => {
      this.requests.deny(subject);
      this.listener?.onDenied(subject);
    });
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
  async request(
    subject: string,
    data: Uint8Array,
    timeoutMs = requestTimeoutMs,
    headers: Message['headers'] = [],
  ): Promise<Reply> {
    let answer: Reply | undefined;
    const take = (reply: Reply): boolean => {
      answer = reply;
      return true;
    };
    await this.exchange({ subject, id: null, headers, data }, { subject, timeoutMs, take });
    if (!answer) throw new FailureError(requestUnanswered(subject));
    return answer;
  }

  /**
   * Where a message to this legal subject would go. Nothing is stored or delivered. Throws `FailureError` when the
   * server is too old for that, this user may not ask, or the connection is lost.
   */
  trace(subject: string, timeoutMs = requestTimeoutMs): Promise<Route> {
    return this.isOpen
      ? this.tracer.trace(subject, timeoutMs)
      : Promise.reject(new FailureError(this.lost()));
  }

  /** Many traces of one subject. They differ where a weighted mapping picks anew for each message. */
  traceRepeatedly(subject: string, timeoutMs?: number): Promise<Route[]> {
    return Promise.all(Array.from({ length: repeatedTraces }, () => this.trace(subject, timeoutMs)));
  }

  /**
   * Asks the JetStream API, as in `api('STREAM.INFO.ORDERS')`. Its "no" is an `ApiRefusal`. Without a `domain` it asks
   * the JetStream that the target names, and with an empty one the server's own.
   */
  async api<Response>(path: string, body?: object, timeoutMs?: number, domain?: string): Promise<Response> {
    const place = this.apiPlace(domain);
    const subject = apiSubject(place, path);
    const reply = await this.request(subject, Buffer.from(body ? JSON.stringify(body) : ''), timeoutMs);
    if (reply.status === 503) throw new FailureError(nobodyAnswers(place, this.facts));
    return apiResponseOf(subject, reply) as Response;
  }

  /** Asks the JetStream API for several messages, as in `DIRECT.GET.ORDERS`. A request that is denied gets none. */
  gather(path: string, request: Omit<GatherRequest, 'subject'>, domain?: string): Promise<Delivery[]> {
    if (!this.isOpen) return Promise.reject(new FailureError(this.lost()));
    const inbox = `${this.inbox}many.${randomBytes(6).toString('base64url')}`;
    return gather(this.transport.client, inbox, {
      ...request,
      subject: apiSubject(this.apiPlace(domain), path),
    });
  }

  /** Drops the socket at once, with whatever it has not yet sent. */
  async close(): Promise<void> {
    this.hangUp.abort();
    await this.transport.client.close();
  }

  private apiPlace(domain: string | undefined): ApiPlace {
    return domain === undefined ? this.target : { domain };
  }

  private exchange(message: Message, expectation: Expectation): Promise<void> {
    if (!this.isOpen) return Promise.reject(new FailureError(this.lost()));
    return this.requests.wait(this.publish(message), expectation);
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
    if (!this.requests.deliver(ticket, { status, data: reply.data }))
      this.listener?.onReply(ticket, readPublishReply(status, reply.data));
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
