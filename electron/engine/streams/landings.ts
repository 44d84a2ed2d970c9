// Finds where subjects land. The server's trace decides where there is one, and the list of streams adds their settings.
import { quoteShort } from '../../../shared/message/subject';
import { failureOf, type Failure } from '../../../shared/run/failure';
import { type BindingWarning, type Landing, bindingsOf } from '../../../shared/streams/binding';
import { overlap } from '../../../shared/streams/patterns';
import { mappedSubject } from '../../../shared/streams/route';
import { isStreamName, type Stream } from '../../../shared/streams/stream';
import { counted, figure } from '../../../shared/text/figures';
import type { Connection } from '../nats/connection';
import type { Route, TracedStream } from '../nats/trace';
import { streamInfo } from './list';
import { type VisibleStreams } from './visible-streams';

/** A landing, with what is known of the stream that it names. */
export interface Found {
  readonly landing: Landing;
  /** Absent when its settings cannot be read from this account. */
  readonly stream?: Stream;
  readonly traced?: TracedStream;
}

/** The first subjects are traced many times each, to find weighted mappings. */
const tracedRepeatedly = 50;
const allTracedUpTo = 20_000;
/** Past `allTracedUpTo`, the sample is this share of the subjects and all that no listed stream takes. */
const sampleEvery = 50;
const mostTraced = 40_000;
const tracesAtOnce = 500;

const unknown = (reason: string, route?: Route): Found => ({
  landing: { status: 'unknown', reason, route: route?.steps },
});

/** Answers for the subjects of one server. */
export class Landings {
  /** Why the server traces nothing. */
  private obstacle: Failure | undefined;
  private asked = 0;
  private traced = 0;
  /** A trace has shown that the listed patterns do not tell where a subject lands. */
  private listMisleads = false;
  private firstWeighted: string | undefined;
  /** Some subject lands in a stream for one message and not for the next, so a single trace proves nothing. */
  private landsByChance = false;
  private readonly tracedOnce = new WeakSet<Landing>();
  private readonly streamsOfOtherDomains = new Map<string, Promise<Stream | undefined>>();

  constructor(
    readonly connection: Connection,
    readonly visible: VisibleStreams,
  ) {}

  /** Call it once for each distinct subject. Throws `FailureError` when the connection is lost. */
  async find(subjects: readonly string[]): Promise<Found[]> {
    const found: Found[] = [];
    while (found.length < subjects.length) {
      // The first goes alone, since the server logs a violation for each trace that this user may not send.
      const some = subjects.slice(found.length, found.length + (this.asked === 0 ? 1 : tracesAtOnce));
      found.push(...(await Promise.all(some.map((subject) => this.findOne(subject)))));
    }
    return found;
  }

  /** Call it after the last `find`. It takes back a verdict on which the traces of other subjects cast doubt. */
  confirm(landing: Landing): Landing {
    const { status, route } = landing;
    if (this.landsByChance && this.tracedOnce.has(landing) && (status === 'bound' || status === 'unbound'))
      return {
        status: 'unknown',
        reason: 'It was traced once, and a weighted mapping sends some messages past every stream.',
        route,
      };
    if (status !== 'bound' || route || !this.listMisleads) return landing;
    return unknown('It was not traced, and others did not land where the listed patterns say.').landing;
  }

  warnings(): BindingWarning[] {
    const { firstWeighted } = this;
    const warnings = [
      this.obstacle && !this.visible.isSandbox && this.obstacle,
      !this.obstacle &&
        this.traced < this.asked && {
          code: 'sampled',
          message: `${figure(this.traced)} of ${counted(this.asked, 'subject')} were traced. The rest were compared with the listed streams.`,
          next: `Up to ${figure(allTracedUpTo)} distinct subjects are all traced.`,
        },
      firstWeighted !== undefined && {
        code: 'weighted-mapping',
        message: `A weighted mapping sends the messages of ${quoteShort(firstWeighted)} different ways, and only one is shown.`,
        next: 'Check that a stream takes each destination of that mapping.',
      },
    ];
    return warnings.flatMap((warning) => warning || []);
  }

  async findOne(subject: string): Promise<Found> {
    const place = this.asked++;
    const listed = this.visible.match(subject);
    const isInSample = place < allTracedUpTo || !listed || place % sampleEvery === 0;
    if (this.obstacle || !isInSample || this.traced >= mostTraced) return this.fromList(subject);
    this.traced++;
    const routes = await this.trace(subject, place < tracedRepeatedly);
    const found = await Promise.all(routes.map((route) => this.fromRoute(subject, route)));
    const [first] = found;
    if (!first) return this.fromList(subject);
    if (found.length === 1) this.tracedOnce.add(first.landing);
    if (listed && found.some(({ stream }) => stream?.name !== listed.stream)) this.listMisleads = true;
    if (new Set(routes.map(({ steps }) => mappedSubject(subject, steps))).size > 1)
      this.firstWeighted ??= subject;
    if (found.every(({ landing }) => landing.status === first.landing.status)) return first;
    this.landsByChance = true;
    return unknown(
      'Its route differs from one message to the next, and this one was not seen to end in a stream.',
      routes[found.findIndex(({ landing }) => landing.status !== 'bound')],
    );
  }

  private async trace(subject: string, repeatedly: boolean): Promise<Route[]> {
    try {
      const route = await this.connection.trace(subject);
      // The server logs each denial, and a server that did not report would only keep us waiting again.
      if (!repeatedly || route.isDenied || route.unseen) return [route];
      return await this.connection.traceRepeatedly(subject);
    } catch (error) {
      if (!this.connection.isOpen) throw error;
      this.obstacle = failureOf(error);
      return [];
    }
  }

  private fromList(subject: string): Found {
    const { visible, obstacle } = this;
    const binding = visible.match(subject);
    const stream = binding && visible.streams.get(binding.stream);
    if (stream && obstacle?.code === 'trace-denied')
      return unknown(`${stream.name} has a pattern for it, but this user may be denied the subject.`);
    if (stream) {
      const storedAs = visible.isSandbox && !stream.config.subject_transform ? subject : undefined;
      return {
        stream,
        landing: { status: 'bound', ...binding, duplicateWindowMs: windowOf(stream), storedAs },
      };
    }
    if (visible.failure) return unknown('It was not traced, and the streams could not be listed.');
    if (visible.isSandbox) return { landing: { status: 'unbound' } };
    return unknown(
      'No listed stream takes it, but without a trace a mapping, an import or a leaf node cannot be ruled out.',
    );
  }

  private async fromRoute(subject: string, route: Route): Promise<Found> {
    const { steps, streams, isDenied, unseen } = route;
    if (isDenied) return { landing: { status: 'denied', route: steps } };
    const found = await Promise.all(streams.map((traced) => this.bound(subject, route, traced)));
    const best = found.find(({ stream }) => stream) ?? found[0];
    if (best) return best;
    const isImported = steps.at(-1)?.step === 'import';
    if (unseen)
      return unknown(
        isImported ? `${unseen} A trace goes on only where that account sets allow_trace.` : unseen,
        route,
      );
    const listed = this.visible.match(mappedSubject(subject, steps));
    if (listed)
      return unknown(`${listed.stream} has a pattern for it, but is not taking messages now.`, route);
    // A replicated stream without a leader is on no route.
    if (['stream-unavailable', 'api-timeout'].includes(this.visible.failure?.code ?? ''))
      return unknown('No running stream takes it, but some streams did not answer.', route);
    return { landing: { status: 'unbound', route: steps } };
  }

  private async bound(subject: string, { steps }: Route, traced: TracedStream): Promise<Found> {
    // Under an API prefix the listed streams are another account's, which only an import leads to.
    const isUnlisted = this.visible.target.apiPrefix && !steps.some(({ step }) => step === 'import');
    const namesake = isUnlisted ? undefined : await this.streamNamed(traced);
    // A stream of another account may have the same name. This account's is the one only if it takes the subject.
    const mapped = steps.flatMap((step) => (step.step === 'mapping' ? step.to : [])).at(-1) ?? subject;
    const binding = namesake && bindingsOf(namesake).find(({ pattern }) => overlap(pattern, mapped));
    const stream = binding && namesake;
    const landing: Landing = {
      status: 'bound',
      stream: traced.stream,
      domain: traced.domain,
      pattern: binding?.pattern,
      duplicateWindowMs: stream && windowOf(stream),
      storedAs: traced.subject ?? (stream && !stream.config.subject_transform ? mapped : undefined),
      route: steps,
    };
    return { landing, stream, traced };
  }

  private async streamNamed({ stream: name, domain }: TracedStream): Promise<Stream | undefined> {
    const { connection, visible, streamsOfOtherDomains } = this;
    if (domain === (visible.target.domain || connection.serverDomain)) return visible.streams.get(name);
    if (!domain || !isStreamName(domain) || !isStreamName(name)) return undefined;
    const key = `${domain} ${name}`;
    if (!streamsOfOtherDomains.has(key))
      streamsOfOtherDomains.set(
        key,
        streamInfo(connection, name, domain).catch(() => undefined),
      );
    return streamsOfOtherDomains.get(key);
  }
}

const windowOf = ({ config }: Stream): number => (config.duplicate_window ?? 0) / 1e6;
