// Asks a server where a message would go, without sending one. The report format is that of nats-server's msgtrace.go.
import type { Failure } from '../../../shared/run/failure';
import { isAtLeast } from '../../../shared/run/version';
import type { RouteStep } from '../../../shared/streams/route';

interface TraceEvent {
  readonly type: 'in' | 'sm' | 'si' | 'se' | 'js' | 'eg';
  /** The kind of connection, as in `links`. */
  readonly kind?: number;
  readonly name?: string;
  readonly acc?: string;
  readonly to?: string;
  readonly sub?: string;
  readonly hop?: string;
  readonly stream?: string;
  readonly subject?: string;
  readonly nointerest?: boolean;
  readonly error?: string;
}

/** Each server on the route sends one. */
interface TraceReport {
  readonly server?: { readonly domain?: string };
  readonly request?: { readonly header?: { readonly 'Nats-Trace-Hop'?: readonly string[] } };
  readonly events: readonly TraceEvent[];
}

export interface TracedStream {
  readonly stream: string;
  readonly domain?: string;
  readonly subject?: string;
  /** It has interest retention and no consumer for the subject. */
  readonly hasNoInterest: boolean;
  /** It comes right after a stream import, so unless it is this account's own, its ack is lost. */
  readonly followsStreamImport: boolean;
  /** Why it would refuse a message that has no payload and no headers. */
  readonly refusal?: string;
}

export interface Route {
  readonly steps: readonly RouteStep[];
  readonly streams: readonly TracedStream[];
  /** This user may not publish to the subject. */
  readonly isDenied: boolean;
  /** Where the message goes on unseen, as a sentence. Absent when the steps are the whole route. */
  readonly unseen?: string;
}

const clientKind = 0;
const links = { 1: 'route', 2: 'gateway', 4: 'leaf' } as const;
const firstHop = '';

/** A server before 2.11 ignores the headers of a trace, and would store and deliver the message. */
export function canTrace(version: string): boolean {
  return isAtLeast(version, '2.11');
}

export function tooOldToTrace(version: string): Failure {
  return {
    code: 'not-traced',
    message: `nats-server ${version} cannot trace a subject, so its mappings, imports, leaf nodes and permissions were not seen.`,
    next: 'Publish one row to see what happens to it, or check on nats-server 2.11 or later.',
  };
}

export function traceDenied(inboxPrefix: string): Failure {
  return {
    code: 'trace-denied',
    message: `This user may publish only to some subjects, and a trace cannot show which, because it may not publish to ${inboxPrefix}.>.`,
    next: `Allow it to publish to ${inboxPrefix}.>, where the server sends a trace's report.`,
  };
}

/** Gathers the reports of one trace. */
export class Trace {
  private readonly reports = new Map<string, TraceReport>();

  /** Takes any reply to the trace, and returns whether every server that got the message has now reported. */
  add(reply: Record<string, unknown> | undefined): boolean {
    if (!Array.isArray(reply?.events)) return false;
    const report = reply as unknown as TraceReport;
    this.reports.set(report.request?.header?.['Nats-Trace-Hop']?.[0] ?? firstHop, report);
    const events = [...this.reports.values()].flatMap((each) => each.events);
    return (
      this.reports.has(firstHop) && events.every(({ hop, error }) => !hop || error || this.reports.has(hop))
    );
  }

  route(): Route {
    const steps: RouteStep[] = [];
    const streams: TracedStream[] = [];
    const gaps: string[] = [];
    const follow = ({ events, server }: TraceReport): void => {
      for (const [place, event] of events.entries()) {
        const { type, acc: account = '', to = '', name = '', error } = event;
        if (type === 'sm') steps.push({ step: 'mapping', to });
        else if (type === 'si' || type === 'se') {
          steps.push({ step: 'import', kind: type === 'si' ? 'service' : 'stream', account, to });
          // Only with allow_trace does the server go on to report what happens in the other account.
          if (!events.slice(place + 1).some(({ type: later, acc }) => later === 'eg' && acc === account))
            gaps.push(`It passes into account ${account}, which does not show what takes it there.`);
        } else if (type === 'js') {
          const stream = { stream: event.stream ?? '', domain: server?.domain, subject: event.subject };
          const followsStreamImport = events[place - 1]?.type === 'se';
          steps.push({ step: 'stream', ...stream });
          streams.push({ ...stream, hasNoInterest: !!event.nointerest, followsStreamImport, refusal: error });
        } else if (type === 'eg' && (!error || error.includes('tracing'))) {
          if (event.kind === clientKind) {
            steps.push({ step: 'subscriber', subject: event.sub ?? '', account: event.acc });
            continue;
          }
          steps.push({ step: 'server', name, link: links[event.kind as keyof typeof links] ?? 'route' });
          const next = event.hop && this.reports.get(event.hop);
          if (next) follow(next);
          else
            gaps.push(
              `It passes to the server ${name}, which ${error ? 'is too old to trace it' : 'did not report'}.`,
            );
        }
      }
    };
    const first = this.reports.get(firstHop);
    if (first) follow(first);
    else gaps.push('The server did not report on its route in time.');
    const isDenied = first?.events[0]?.error?.startsWith('Permissions Violation') === true;
    return { steps, streams, isDenied, unseen: gaps[0] };
  }
}
