import type { Client } from './client';

const goEscapes: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', v: '\v' };

/** The server quotes a denied subject as a Go string. */
function unquoted(subject: string): string {
  return subject.replace(/\\(x\w{2}|u\w{4}|U\w{8}|.)/g, (_, escape: string) =>
    escape.length > 1 ? String.fromCodePoint(parseInt(escape.slice(1), 16)) : (goEscapes[escape] ?? escape),
  );
}

/** Reports the subject of each publish that the server denies, until the client closes. */
export async function watchDenials(client: Client, onDenied: (subject: string) => void): Promise<void> {
  for await (const { permissionContext: denial } of client.status()) {
    if (denial?.operation === 'publish') onDenied(unquoted(denial.subject));
  }
}
