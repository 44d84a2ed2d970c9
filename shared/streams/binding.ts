import type { Failure } from '../run/failure';
import type { ServerFacts } from '../run/target';
import type { RouteStep, Hop } from './route';
import type { Stream } from './stream';

export interface Binding {
  readonly stream: string;
  readonly pattern: string;
}

export interface NearPattern extends Binding {
  /** The tokens that differ, counted from 0. */
  readonly subjectTokens: readonly number[];
  readonly patternTokens: readonly number[];
  /** The same in a sentence. */
  readonly difference: string;
}

/** What helps with a subject that no stream takes. */
export interface Remedy {
  readonly nearest: readonly NearPattern[];
  /** A stream that would take it and overlaps no other, with its `nats stream add`. Only for a subject that is unbound. */
  readonly newStream?: Binding & { readonly command: string };
}

/** Where a subject lands. It has a `route` if the server traced it. */
export type Landing = { readonly route?: readonly RouteStep[] } & (
  | {
      readonly status: 'bound';
      readonly stream: string;
      readonly domain?: string;
      /** The stream's settings are absent when it belongs to another account. */
      readonly pattern?: string;
      readonly duplicateWindowMs?: number;
      /** The subject after mappings and the stream's transform, where that was seen. */
      readonly storedAs?: string;
    }
  | { readonly status: 'unbound' | 'denied' }
  | { readonly status: 'unknown'; readonly reason: string }
);

export const deniedAdvice =
  "Allow the subject in this user's publish permissions, or connect as another user.";

/** The route, unless it is no more than the one stream that the landing names. */
export function notableRoute({ route = [] }: Landing): readonly RouteStep[] | undefined {
  return route.some(({ step }) => step !== 'stream') || route.length > 1 ? route : undefined;
}

export type SubjectBinding = Landing & {
  readonly sink: string;
  readonly subject: string;
  /** 0 for a subject that only dead letters go to. */
  readonly rows: number;
  readonly firstRow?: number;
  /** Where the stream's settings and its consumers' filters send it on to. */
  readonly onward?: readonly Hop[];
};

export interface BindingWarning extends Failure {
  readonly stream?: string;
}

export interface BindingSummary extends Readonly<Record<Landing['status'], number>> {
  readonly servers: readonly ServerFacts[];
  readonly rows: number;
  /** Rows that have no message, and so no subject. */
  readonly badRows: number;
  readonly warnings: readonly BindingWarning[];
  /** Why some server's streams could not be listed, where that may be why a subject is not bound. */
  readonly failure?: Failure;
}

export function subjectsIn({ bound, unbound, denied, unknown }: BindingSummary): number {
  return bound + unbound + denied + unknown;
}

export const bindingsOf = ({ name, config }: Stream): Binding[] =>
  (config.subjects ?? []).map((pattern) => ({ stream: name, pattern }));
