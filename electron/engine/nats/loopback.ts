import { parseAddresses } from './address';

/** Whether every server in a URL list is on this machine. */
export function isLoopback(urls: string): boolean {
  return parseAddresses(urls).every(({ host }) => /^(localhost|127(\.\d{1,3}){3}|::1)$/i.test(host));
}
