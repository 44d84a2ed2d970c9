import type { SandboxStream } from '../../../shared/job/bench';
import { settingSince } from '../../../shared/job/catalogue/streams';
import { FailureError } from '../../../shared/run/failure';
import { ApiRefusal } from '../nats/api-failure';
import { Connection } from '../nats/connection';

const subjectsOverlap = 10065;

function unknownSetting({ facts }: Connection, name: string): string {
  const since = settingSince.get(name);
  return since
    ? `${name} needs nats-server ${since} or later, and the sandbox runs ${facts.version}.`
    : `nats-server ${facts.version} does not know the setting ${name}.`;
}

/** Makes a stream or a consumer, and puts a refusal into words. An older server drops a setting that it does not know without a word. */
export async function judged(
  connection: Connection,
  what: string,
  given: SandboxStream['config'],
  make: () => Promise<{ config: object }>,
): Promise<void> {
  const refuse = (
    reason: string,
    next = 'Correct it in bench.sandbox.streams, or set SINKBENCH_NATS_SERVER to a newer server.',
  ): never => {
    throw new FailureError({
      code: 'bad-sandbox-stream',
      message: `The sandbox cannot make ${what}: ${reason}`,
      next,
    });
  };
  const { config } = await make().catch((error: unknown) => {
    if (!(error instanceof ApiRefusal)) throw error;
    const unknown = /unknown field "(.*?)"/.exec(error.message)?.[1];
    if (unknown !== undefined) refuse(unknownSetting(connection, unknown));
    const next =
      error.errCode === subjectsOverlap
        ? 'A subject can belong to one stream only. Narrow the subjects in bench.sandbox.streams.'
        : 'Correct it in bench.sandbox.streams.';
    return refuse(error.message.slice(error.message.indexOf(': ') + 2), next);
  });
  // The server leaves a setting out of its answer when it has the default value.
  const isSet = (value: unknown): boolean =>
    Boolean(value) &&
    !['none', 'default', '{}', '[]'].includes(
      typeof value === 'object' ? JSON.stringify(value) : String(value),
    );
  const dropped = Object.keys(given).find((name) => isSet(given[name]) && !(name in config));
  if (dropped !== undefined) refuse(unknownSetting(connection, dropped));
}
