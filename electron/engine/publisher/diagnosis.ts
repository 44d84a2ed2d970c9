import { setTimeout as sleep } from 'node:timers/promises';
import { failureOf, type Failure } from '../../../shared/run/failure';
import type { Connection } from '../nats/connection';
import { ownCopy } from './own-copy';
import { hasPlainSubscriber, standsAlone } from './plain-subscriber';

/** What became of an attempt that brought no ack. */
export interface Verdict {
  readonly failure: Failure;
  /** The message may be stored all the same. */
  readonly uncertain?: boolean;
  /** The cause may pass, so `retries` applies. */
  readonly outage?: boolean;
}

/** What the JetStream API says about a subject. It is advice: the account may not be allowed to ask. */
type Binding =
  | { readonly kind: 'bound'; readonly stream: string; readonly noAck: boolean }
  | { readonly kind: 'unbound' }
  | { readonly kind: 'unanswered'; readonly why: Failure };

/** How long a publish goes without an ack before the server is asked why. */
export const earlySilenceMs = 500;
const lookupTimeoutMs = 1500;
const lookupLifeMs = 1000;
const mostAckedSubjects = 10_000;

/** A whole window of rows with one fault asks the server once. */
class RecentAnswers<Answer> {
  private readonly byQuestion = new Map<string, Promise<Answer>>();
  private expireAt = 0;

  of(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (performance.now() > this.expireAt) {
      this.byQuestion.clear();
      this.expireAt = performance.now() + lookupLifeMs;
    }
    const answer = this.byQuestion.get(question) ?? ask();
    this.byQuestion.set(question, answer);
    return answer;
  }
}

/** Finds out why a publish got no ack, where the server's answer alone does not say. */
export class Diagnosis {
  private readonly bindings = new RecentAnswers<Binding>();
  private readonly solitude = new RecentAnswers<boolean>();
  private readonly subscribers = new RecentAnswers<boolean>();
  /** An ack proves a binding that the API cannot see, as through a subject mapping or another account. */
  private readonly ackedSubjects = new Set<string>();
  private lastAcked = '';

  noteAck(subject: string): void {
    if (subject === this.lastAcked) return;
    this.lastAcked = subject;
    if (this.ackedSubjects.size < mostAckedSubjects && !this.ackedSubjects.has(subject))
      this.ackedSubjects.add(ownCopy(subject));
  }

  async ofNoResponders(connection: Connection, subject: string): Promise<Verdict> {
    const binding = await this.bindingOf(connection, subject);
    const why = binding.kind === 'unanswered' ? binding.why : undefined;
    const wentAway = this.ackedSubjects.has(subject);
    if (why?.code === 'jetstream-disabled' && this.ackedSubjects.size === 0) return disabled(why, subject);
    if (
      binding.kind === 'unbound' ||
      (!wentAway && (why?.code === 'api-denied' || why?.code === 'unknown-domain'))
    ) {
      return { failure: noStream(subject, ''), outage: wentAway };
    }
    if (why && !wentAway) return { failure: noStream(subject, ', or none that is running'), outage: true };
    const stream =
      binding.kind === 'bound'
        ? `Stream ${binding.stream}, which takes "${subject}",`
        : `The stream for "${subject}"`;
    return {
      outage: true,
      failure: {
        code: 'stream-unavailable',
        message: `${stream} is not answering: it may be electing a leader or shutting down.`,
        next: 'Check the health of the cluster. With bench.retries a run waits for it.',
      },
    };
  }

  async ofSilence(connection: Connection, subject: string, timeoutMs: number): Promise<Verdict> {
    const binding = await this.bindingOf(connection, subject);
    const verdict = this.silenceExplainedBy(binding, subject);
    if (verdict) return verdict;
    return {
      uncertain: true,
      outage: true,
      failure: {
        code: 'ack-timeout',
        message: `No ack for "${subject}" came within ${timeoutMs} ms, so the message may or may not be stored.`,
        next: 'Check the server, or raise ack_timeout. A row with an id is safe to send again.',
      },
    };
  }

  /** Well before the ack timeout. Undefined unless it is plain that no ack will come. */
  async ofEarlySilence(connection: Connection, subject: string): Promise<Verdict | undefined> {
    if (this.ackedSubjects.has(subject)) return undefined;
    const binding = await this.bindingOf(connection, subject);
    const verdict = this.silenceExplainedBy(binding, subject);
    if (!verdict || verdict.uncertain) return verdict;
    const isOnlyOverheard =
      (await this.solitude.of('', () => standsAlone(connection))) &&
      (await this.subscribers.of(subject, () => hasPlainSubscriber(connection, subject)));
    if (!isOnlyOverheard) return undefined;
    // A server that has just woken from a stall may answer questions before it acks a mapped subject.
    await sleep(earlySilenceMs, undefined, { ref: false });
    return this.silenceExplainedBy(binding, subject);
  }

  /** Undefined when a stream takes the subject too, so that its ack may still come. */
  async ofStrayReply(connection: Connection, subject: string): Promise<Verdict | undefined> {
    const binding = await this.bindingOf(connection, subject);
    if (this.ackedSubjects.has(subject) || !(binding.kind === 'unbound' || isDisabled(binding)))
      return undefined;
    return { failure: notAnAck(subject) };
  }

  private silenceExplainedBy(binding: Binding, subject: string): Verdict | undefined {
    if (binding.kind === 'bound' && binding.noAck) {
      return {
        uncertain: true,
        failure: {
          code: 'no-ack',
          message: `Stream ${binding.stream} takes "${subject}" but has no_ack set, so it confirms nothing.`,
          next: 'Turn no_ack off on the stream. The message is probably stored.',
        },
      };
    }
    if (this.ackedSubjects.has(subject)) return undefined;
    if (binding.kind === 'unbound')
      return { failure: noStream(subject, ': only a plain subscriber heard it, and sent no ack') };
    return isDisabled(binding) && this.ackedSubjects.size === 0 ? disabled(binding.why, subject) : undefined;
  }

  private bindingOf(connection: Connection, subject: string): Promise<Binding> {
    return this.bindings.of(subject, () => lookUp(connection, subject));
  }
}

async function lookUp(connection: Connection, subject: string): Promise<Binding> {
  try {
    const names = await connection.api<{ streams?: string[] | null }>(
      'STREAM.NAMES',
      { subject },
      lookupTimeoutMs,
    );
    const stream = names.streams?.[0];
    if (stream === undefined) return { kind: 'unbound' };
    const info = await connection
      .api<{ config?: { no_ack?: boolean } }>(`STREAM.INFO.${stream}`, undefined, lookupTimeoutMs)
      .catch(() => undefined);
    return { kind: 'bound', stream, noAck: info?.config?.no_ack === true };
  } catch (error) {
    return { kind: 'unanswered', why: failureOf(error) };
  }
}

function isDisabled(binding: Binding): binding is Binding & { kind: 'unanswered' } {
  return binding.kind === 'unanswered' && binding.why.code === 'jetstream-disabled';
}

function disabled(why: Failure, subject: string): Verdict {
  return { failure: { ...why, message: `Nothing can store "${subject}": ${why.message}` } };
}

function noStream(subject: string, detail: string): Failure {
  return {
    code: 'no-stream',
    message: `No stream is bound to the subject "${subject}"${detail}.`,
    next: 'Correct the subject or add it to a stream. Check bindings shows the nearest patterns.',
  };
}

export function notAnAck(subject: string): Failure {
  return {
    code: 'not-an-ack',
    message: `The reply to "${subject}" is no JetStream ack: a plain subscriber answered.`,
    next: 'Publish to a subject that a stream takes, not one that a service answers.',
  };
}
