import type { Writable } from 'node:stream';

/** What a server said during one login. The clients report a closed socket in place of the reason that came before it. */
export class Transcript {
  private text = '';

  readonly add = (chunk: Uint8Array | ArrayBuffer): void => {
    this.text += Buffer.from(new Uint8Array(chunk)).toString('latin1');
  };

  get hasGreeting(): boolean {
    return this.text.startsWith('INFO ');
  }

  get refusal(): string | undefined {
    return refusalIn(this.text);
  }
}

export const refusalIn = (text: string): string | undefined => /^-ERR '([ -~]+)'/m.exec(text)?.[1];

/**
 * The clients answer a greeting with two writes. If the server has hung up by then, the second fails and destroys the
 * socket with the server's reason still unread. Sent as one, they leave time to read it.
 */
export function joinNextWrites(socket: Writable): void {
  socket.cork();
  setImmediate(() => socket.uncork());
}
