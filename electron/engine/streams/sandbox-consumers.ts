import type { SandboxStream } from '../../../shared/job/bench';
import { Connection } from '../nats/connection';
import { listConsumers, streamInfo } from './list';
import { judged } from './sandbox-refusal';

/** Marks the consumers that a job declared, so that those which a service made are left alone. */
const declaredDescription = 'Declared in bench.sandbox';

/** Gives a stream of the sandbox the consumers that it declares. One that stays keeps its place, if the server can change it. */
export async function holdConsumers(
  connection: Connection,
  { name: stream, consumers = [] }: SandboxStream,
): Promise<void> {
  const remove = (name: string): Promise<unknown> => connection.api(`CONSUMER.DELETE.${stream}.${name}`);
  const existing = await listConsumers(connection, await streamInfo(connection, stream));
  for (const { name, config } of existing)
    if (config.description === declaredDescription && !consumers.some((each) => each.name === name))
      await remove(name);
  for (const { name, config: given } of consumers) {
    const config = { ack_policy: 'explicit', description: declaredDescription, ...given, durable_name: name };
    const create = (): Promise<{ config: object }> =>
      connection.api(`CONSUMER.DURABLE.CREATE.${stream}.${name}`, { stream_name: stream, config });
    await judged(connection, `the consumer ${name} of ${stream}`, given, () =>
      create().catch(async (error: unknown) => {
        if (!existing.some((each) => each.name === name)) throw error;
        await remove(name);
        return create();
      }),
    );
  }
}
