import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { credentialRanges } from '../shared/job/secrets/secret-text';
import { FailureError } from '../shared/run/failure';

/** The flags whose values may hold a login, and are never shown. */
const takesLogin = new Set(['url', 'variable']);

/** `user:password@host` is an address too, but only as an argument: a subject in a flag may look the same. */
function isUrlWithLogin(text: unknown, place: 'argument' | 'flag'): boolean {
  if (typeof text !== 'string' || existsSync(text)) return false;
  if (text.includes('://')) return text.includes('@') || credentialRanges(text).length > 0;
  return /@[\w.-]+:\d+$/.test(text) || (place === 'argument' && /^[\w.-]{2,}:.*@[\w.-]+$/.test(text));
}

/** Messages and reports quote paths and names, so a URL with a login in place of one is refused before any is used. */
export function refuseMisplacedUrl(command: Command): void {
  const flag = command.options.find((option) => {
    const name = option.attributeName();
    const values: unknown[] = [command.getOptionValue(name)].flat();
    return !takesLogin.has(name) && values.some((value) => isUrlWithLogin(value, 'flag'));
  });
  const position = command.args.findIndex((text) => isUrlWithLogin(text, 'argument'));
  if (!flag && position < 0) return;
  throw new FailureError({
    code: 'usage',
    message: `${flag ? `The value of ${flag.long}` : `Argument ${position + 1} of ${command.name()}`} is a URL, which does not belong there. It holds a login, so it is not shown.`,
    next: "Give a server's URL with --url, and a file by its path on this machine.",
  });
}
