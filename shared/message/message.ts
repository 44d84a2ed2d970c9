import type { Failure } from '../run/failure';

export type Header = readonly [key: string, value: string];

export interface Message {
  readonly subject: string;
  /** Sent as the first header, `Nats-Msg-Id`. */
  readonly id: string | null;
  /** In the order sent; a key may repeat. `Nats-Msg-Id` is here only when the row's own headers held it. */
  readonly headers: readonly Header[];
  readonly data: Uint8Array;
}

interface Provenance {
  /** Counts from 1 within its feed. */
  readonly row: number;
  /** The number of the source's row that it was made from. A transform may drop or multiply rows. */
  readonly sourceRow?: number;
  /** Messages of one lane go one at a time, so they are stored in order. */
  readonly lane?: string;
  /** Why the message goes to a fallback subject. It is still an ordinary message. */
  readonly diverted?: Failure;
  /** Where the row goes when it cannot be mapped or is refused, and the payload to send when it has no message. */
  readonly deadLetter?: { readonly subject: string; readonly data?: Uint8Array };
}

/** One row on its way to the publisher: its message, whose subject and headers are legal, or why it has none. */
export type Outgoing = Provenance &
  (
    | { readonly message: Message; readonly failure?: undefined }
    | { readonly message?: undefined; readonly failure: Failure; readonly intendedSubject?: string }
  );
