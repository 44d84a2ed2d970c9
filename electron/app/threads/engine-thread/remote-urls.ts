import { parseAddresses } from '../../../engine/nats/address';
import { isLoopback } from '../../../engine/nats/loopback';
import { loadInput, type JobInput } from '../job-input';

/** The servers that a job names and that are not on this machine, without credentials. */
export function remoteUrls(input: JobInput): string[] {
  const addresses = loadInput(input).job?.sinks.flatMap(({ target }) => parseAddresses(target.url)) ?? [];
  return addresses.map(({ url }) => url).filter((url) => !isLoopback(url));
}
