// Explains why a publish got no ack. It calls a row "not stored" only on evidence: the server's "no responders", or a
// trace of the whole route with no stream on it. In every other case the row may be stored.
import type { Failure } from '../../../shared/run/failure';
import { describeRoute } from '../../../shared/streams/route';
import type { Connection } from '../nats/connection';
import type { Route } from '../nats/trace';
import { ownCopy } from '../system/own-copy';
import { deniedFailure } from './refusal';
import {
  areAllInSight,
  findWhereabouts,
  routeAlways,
  type AckingStream,
  type Whereabouts,
} from './whereabouts';

/** What became of an attempt that brought no ack. */
export interface AttemptResult {
  readonly failure: Failure;
  /** The message may be stored all the same. */
  readonly uncertain?: boolean;
  /** The cause may pass, so `retries` applies. */
  readonly outage?: boolean;
}

/** An attempt that no stream has answered. */
export interface Unanswered {
  readonly subject: string;
  readonly sentAt: number;
  /** Something other than a stream replied. */
  readonly strayReply: boolean;
}

/** How long a publish goes without an ack before the server is asked why. */
export const earlySilenceMs = 500;
const answerLifeMs = 1000;
const mostAckedSubjects = 10_000;

/** Lets a whole window of rows with one fault ask the server once. */
class RecentAnswers<Answer> {
  private readonly byQuestion = new Map<string, { askedAt: number; answer: Promise<Answer> }>();
  private expireAt = 0;

  /** A question that was last asked before `notBefore` is asked again. */
  of(question: string, notBefore: number, ask: () => Promise<Answer>): Promise<Answer> {
    const now = performance.now();
    if (now > this.expireAt) {
      this.byQuestion.clear();
      this.expireAt = now + answerLifeMs;
    }
    let entry = this.byQuestion.get(question);
    if (!entry || entry.askedAt < notBefore)
      this.byQuestion.set(question, (entry = { askedAt: now, answer: ask() }));
    return entry.answer;
  }
}

const isDenied = (route: Route): boolean => route.isDenied;

const reachesOnlySubscribers = ({ steps, unseen }: Route): boolean =>
  !unseen && steps.length > 0 && steps.every(({ step }) => step === 'subscriber');

export class Diagnosis {
  private readonly whereabouts = new RecentAnswers<Whereabouts>();
  private readonly inSight = new RecentAnswers<boolean | undefined>();
  private readonly steadyRoutes = new RecentAnswers<boolean>();
  /** An ack proves that a stream takes the subject, whether or not that stream can be seen. */
  private readonly ackedSubjects = new Set<string>();
  private readonly ackingStreams = new Map<string, AckingStream>();
  private lastSubject = '';
  private lastStream: AckingStream | undefined;

  noteAck(subject: string, { stream, domain }: AckingStream): void {
    if (stream !== this.lastStream?.stream || domain !== this.lastStream.domain) {
      const key = `${stream} ${domain}`;
      this.lastStream = this.ackingStreams.get(key) ?? structuredClone({ stream, domain });
      this.ackingStreams.set(key, this.lastStream);
    }
    if (subject === this.lastSubject) return;
    this.lastSubject = subject;
    if (this.ackedSubjects.size < mostAckedSubjects && !this.ackedSubjects.has(subject))
      this.ackedSubjects.add(ownCopy(subject));
  }

  /** This attempt is certainly not stored. What is left to find out is why, and whether to try again. */
  async ofNoResponders(connection: Connection, subject: string): Promise<AttemptResult> {
    const { route, listed, apiFailure } = await this.whereaboutsOf(connection, subject, 0);
    const stream = route?.streams[0]?.stream ?? listed?.stream;
    const wasAcked = this.ackedSubjects.has(subject);
    if (stream !== undefined || (wasAcked && apiFailure))
      return { failure: streamUnavailable(subject, stream), outage: true };
    if (apiFailure?.code === 'jetstream-disabled' && this.ackingStreams.size === 0 && !route?.steps.length)
      return { failure: { ...apiFailure, message: `Nothing can store "${subject}": ${apiFailure.message}` } };
    const isApiSilent =
      apiFailure !== undefined && !['api-denied', 'unknown-domain'].includes(apiFailure.code);
    // A stream that is out of sight may be electing a leader, or its leaf node may be reconnecting.
    const outage =
      wasAcked ||
      isApiSilent ||
      (connection.isClustered && (!route || route.unseen !== undefined || apiFailure !== undefined)) ||
      (await this.areAckingStreamsInSight(connection, 0)) === false;
    return { failure: noStream(subject, outage ? ', or none that is running' : '', route), outage };
  }

  /** The first look at an attempt, soon after it was sent. Undefined unless it is plain that no ack will come. */
  async ofMissingAck(connection: Connection, attempt: Unanswered): Promise<AttemptResult | undefined> {
    const { subject, sentAt, strayReply } = attempt;
    if (this.ackedSubjects.has(subject)) return undefined;
    const { route, listed } = await this.whereaboutsOf(connection, subject, sentAt);
    const always = (test: (route: Route) => boolean): Promise<boolean> =>
      this.steadyRoutes.of(`${test.name} ${subject}`, sentAt, () => routeAlways(connection, subject, test));
    // The server checks permissions after its mappings, so its denial named a subject that no row has.
    if (route?.isDenied && (await always(isDenied))) return { failure: deniedFailure(subject, route) };
    if (listed?.noAck && (route?.streams.length ?? 1) === 1 && !route?.unseen)
      return { failure: noAck(subject, listed.stream), uncertain: true };
    // The trace shows the route as it is now. A stream may have stored the message and then dropped off the route, if it
    // is replicated and lost its leader, or if it lies behind a link that broke.
    const isOnlyOverheard =
      route !== undefined &&
      reachesOnlySubscribers(route) &&
      !listed &&
      !connection.isClustered &&
      (await this.areAckingStreamsInSight(connection, sentAt)) &&
      (await always(reachesOnlySubscribers));
    if (!isOnlyOverheard) return undefined;
    if (strayReply) return { failure: notAnAck(subject, 'No stream takes it.') };
    return { failure: noStream(subject, ': only a plain subscriber heard it, and sent no ack') };
  }

  /** The ack timeout is over, and nothing shows that the message is not stored. */
  async ofTimeout(connection: Connection, attempt: Unanswered, timeoutMs: number): Promise<AttemptResult> {
    const { subject, sentAt, strayReply } = attempt;
    const { route, listed, apiFailure } = await this.whereaboutsOf(connection, subject, sentAt);
    const isUnlisted = !route && !listed && !apiFailure && !this.ackedSubjects.has(subject);
    const seen = isUnlisted
      ? ' This account lists no stream for it, but a mapping, an import or a leaf node may lead to one.'
      : routeSentence(route);
    const doubt = `may or may not be stored.${seen}`;
    const isCopied = route?.steps.some((step) => step.step === 'import' && step.kind === 'stream');
    const failure = strayReply
      ? notAnAck(subject, `No ack followed within ${timeoutMs} ms, so the message ${doubt}`)
      : {
          code: 'ack-timeout',
          message: `No ack for "${subject}" came within ${timeoutMs} ms, so the message ${doubt}`,
          next: isCopied
            ? 'No ack comes back through a stream export. Have the other account export the subject as a service.'
            : 'Check the server, or raise ack_timeout. A row with an id is safe to send again.',
        };
    return { failure, uncertain: true, outage: true };
  }

  private whereaboutsOf(connection: Connection, subject: string, notBefore: number): Promise<Whereabouts> {
    return this.whereabouts.of(subject, notBefore, () => findWhereabouts(connection, subject));
  }

  private areAckingStreamsInSight(connection: Connection, notBefore: number): Promise<boolean | undefined> {
    const streams = [...this.ackingStreams.values()];
    return this.inSight.of(`${streams.length}`, notBefore, () => areAllInSight(connection, streams));
  }
}

function routeSentence(route: Route | undefined): string {
  return route?.steps.length ? ` Its route: ${describeRoute(route.steps).slice('→ '.length)}.` : '';
}

function noStream(subject: string, detail: string, route?: Route): Failure {
  return {
    code: 'no-stream',
    message: `No stream is bound to the subject "${subject}"${detail}.${routeSentence(route)}`,
    next: 'Correct the subject or add it to a stream. Check bindings shows the nearest patterns.',
  };
}

function streamUnavailable(subject: string, stream: string | undefined): Failure {
  const which =
    stream === undefined ? `The stream for "${subject}"` : `Stream ${stream}, which takes "${subject}",`;
  return {
    code: 'stream-unavailable',
    message: `${which} is not answering: it may be electing a leader or shutting down.`,
    next: 'Check the health of the cluster. With bench.retries a run waits for it.',
  };
}

function noAck(subject: string, stream: string): Failure {
  return {
    code: 'no-ack',
    message: `Stream ${stream} takes "${subject}" but has no_ack set, so it confirms nothing.`,
    next: 'Turn no_ack off on the stream. The message is probably stored.',
  };
}

function notAnAck(subject: string, conclusion: string): Failure {
  return {
    code: 'not-an-ack',
    message: `The reply to "${subject}" is no JetStream ack: a plain subscriber answered. ${conclusion}`,
    next: 'Publish to a subject that a stream takes, not one that a service answers.',
  };
}
