import { parseAddresses } from '../../../engine/nats/address';
import { type JobInput, loadInput } from '../job-input';

/** The servers that a job names, without credentials. */
export function urlsOfJob(input: JobInput): string[] {
  const addresses = loadInput(input).job?.sinks.flatMap(({ target }) => parseAddresses(target.url)) ?? [];
  return addresses.map(({ url }) => url);
}
