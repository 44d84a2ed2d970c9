/** A server and the way to log in to it. It holds secrets, so it never goes to the renderer or into a report. */
export interface Target {
  /** For a sandbox with accounts: a login with every permission for each account, and first the publisher's. */
  readonly readers?: readonly (Target & { readonly account: string })[];
  /** As the user wrote it: one URL or several with commas, which may hold credentials. */
  readonly url: string;
  readonly username?: string;
  readonly password?: string;
  readonly token?: string;
  /** The contents of a `.creds` file. */
  readonly creds?: string;
  /** With `nkeySeed` as its key, or alone as a bearer token. */
  readonly userJwt?: string;
  /** The seed may stand among comments and its public key. */
  readonly nkeySeed?: string;
  /** PEM text. */
  readonly tls?: { readonly ca?: string; readonly cert?: string; readonly key?: string };
  /** The TLS handshake comes before the server's greeting, as a server with `handshake_first` expects. */
  readonly tlsFirst?: boolean;
  readonly domain?: string;
  /** Stands for `$JS.API` where JetStream is imported from another account. Never beside a domain. */
  readonly apiPrefix?: string;
  readonly inboxPrefix?: string;
}

/** What may be shown about a connection. */
export interface ServerFacts {
  /** Without credentials. */
  readonly url: string;
  readonly transport: 'TCP' | 'TLS' | 'WebSocket' | 'secure WebSocket';
  readonly name: string;
  readonly version: string;
  readonly jetStream: boolean;
  readonly maxPayload: number;
}

/** The logins under which a target's streams are set up and read back. */
export const readersOf = (target: Target): readonly Target[] => target.readers ?? [target];
