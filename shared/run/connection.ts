/** The files that a connection may name, with what each is called. */
export const loginFiles = {
  creds: '.creds file',
  nkey: 'nkey seed file',
  ca: 'CA certificate',
  cert: 'client certificate',
  key: 'client key',
} as const;

export type LoginFile = keyof typeof loginFiles;

/** A path for each file that is used. */
export type LoginPaths = { readonly [Kind in LoginFile]?: string };
