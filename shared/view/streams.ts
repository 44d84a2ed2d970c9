import type { Failure } from '../run/failure';
import type { Landing, Remedy } from '../streams/binding';
import type { ReadStart } from '../streams/read-start';
import type { StoredMessage, Stream } from '../streams/stream';

/** A subject of the last check, by its place there, or any other. */
export type SubjectQuery = { readonly index: number } | { readonly typed: string };

export type SubjectExplanation = Landing & { readonly subject: string; readonly remedy?: Remedy };

export interface StreamsView {
  /** On the sandbox: the nodes that were killed. The server itself takes minutes to call one offline. */
  readonly nodesDown?: readonly string[];
  readonly streams: readonly Stream[];
  /** Why they may not be all, or on the sandbox not those that the job declares. */
  readonly failure?: Failure;
}

export interface MessageQuery {
  readonly stream: string;
  readonly from: ReadStart;
  readonly filter?: string;
}

/** A line of the list of stored messages. */
export interface ListedMessage extends Omit<StoredMessage, 'headers' | 'data'> {
  readonly size: number;
  /** The start of a payload that is text. */
  readonly text?: string;
}

export interface MessagePage<Item = ListedMessage> {
  readonly messages: readonly Item[];
  readonly isAtEnd: boolean;
}

/** How many stored messages may be added to a job at once. */
export const mostAddedMessages = 1000;

export interface StoredRowsRequest {
  readonly query: MessageQuery;
  readonly limit: number;
  readonly source: string;
  readonly sink: string;
}
