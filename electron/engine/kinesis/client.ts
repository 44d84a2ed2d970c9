import { setTimeout as sleep } from 'node:timers/promises';
import { KinesisClient, ListShardsCommand, type Shard } from '@aws-sdk/client-kinesis';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { FailureError, type Failure } from '../../../shared/run/failure';

const throttled = /ThroughputExceeded|LimitExceeded|Throttling/;
const passingFault = /^E(CONN|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH)|TimeoutError/;
const refusedLogin = /Credentials|AccessDenied|UnrecognizedClient|Signature|ExpiredToken|InvalidClientToken/;
const wrongSigningTime = /Signature|RequestExpired|RequestTimeTooSkewed|RequestInTheFuture/;
/** Kinesis tells its time in whole seconds, so a difference up to this much says nothing about our clock. */
const clockToleranceMs = 2000;
const firstDelayMs = 200;
const longestDelayMs = 10_000;

interface SdkError extends Error {
  readonly code?: string;
  readonly $metadata?: { readonly httpStatusCode?: number; readonly clockSkewCorrected?: boolean };
}

function failureOfSdk({ name, code, message }: SdkError, stream: string): Failure {
  if (name === 'ResourceNotFoundException') {
    return {
      code: 'kinesis-stream-missing',
      message: `Kinesis has no stream ${stream}: ${message}`,
      next: 'Check its name, AWS_REGION and the account.',
    };
  }
  if (refusedLogin.test(name) || /region is missing/i.test(message)) {
    return {
      code: 'aws-login',
      message: `The Kinesis stream ${stream} cannot be read: ${message}`,
      next: 'Set AWS_REGION and credentials that may read it, or replay saved records with --rows.',
    };
  }
  const isNetwork = passingFault.test(code ?? name);
  return {
    code: isNetwork ? 'kinesis-unreachable' : 'kinesis-error',
    message: `Kinesis ${isNetwork ? 'cannot be reached' : 'refused a request'} for ${stream}: ${message || code}`,
    next: isNetwork ? 'Check the network and AWS_ENDPOINT_URL.' : undefined,
  };
}

/** The Kinesis that the SDK's usual chain of settings names. */
export class Kinesis {
  // The SDK's default is HTTP/2, which local stand-ins do not speak. Retries are made here, where they can be stopped.
  readonly client = new KinesisClient({
    maxAttempts: 1,
    requestHandler: new NodeHttpHandler({ connectionTimeout: 10_000, socketTimeout: 30_000 }),
  });
  /** A Kinesis that has answered once is given a minute to come back. One that never did is likely misnamed. */
  private retries = 2;

  constructor(private readonly onStatus: (status: string) => void) {}

  /** The time by Kinesis's clock, which dates the records. The SDK learns the difference from each answer. */
  now(): Date {
    const differenceMs = this.client.config.systemClockOffset;
    return new Date(Date.now() + (Math.abs(differenceMs) > clockToleranceMs ? differenceMs : 0));
  }

  /** Makes a request, waiting ever longer while it is throttled. Throws `FailureError`, with the SDK's error as its cause. */
  async ask<Answer>(stream: string, signal: AbortSignal, request: () => Promise<Answer>): Promise<Answer> {
    for (let attempt = 0, faults = 0; ; attempt++) {
      try {
        const answer = await request();
        this.retries = 12;
        return answer;
      } catch (thrown) {
        signal.throwIfAborted();
        const error = thrown as SdkError;
        // The SDK has now set its clock by the refusal, and would itself ask again if its retries were on.
        const wasSkewed = error.$metadata?.clockSkewCorrected && wrongSigningTime.test(error.name);
        if (wasSkewed && faults++ < this.retries) continue;
        const isThrottled = throttled.test(error.name);
        const mayPass =
          passingFault.test(error.code ?? error.name) || (error.$metadata?.httpStatusCode ?? 0) >= 500;
        if (!isThrottled && !(mayPass && faults++ < this.retries))
          throw Object.assign(new FailureError(failureOfSdk(error, stream)), { cause: error });
        if (attempt === 0)
          this.onStatus(
            `Kinesis ${isThrottled ? 'throttles' : 'does not answer for'} ${stream}. Backing off.`,
          );
        await sleep(
          Math.min(firstDelayMs * 2 ** attempt * (1 + Math.random() / 2), longestDelayMs),
          undefined,
          { signal },
        );
      }
    }
  }

  async listShards(stream: string, signal: AbortSignal): Promise<Shard[]> {
    const shards: Shard[] = [];
    let token: string | undefined;
    do {
      // Kinesis refuses a token together with the stream's name.
      const command = new ListShardsCommand(token ? { NextToken: token } : { StreamName: stream });
      const page = await this.ask(stream, signal, () => this.client.send(command, { abortSignal: signal }));
      shards.push(...(page.Shards ?? []));
      token = page.NextToken;
    } while (token);
    return shards;
  }
}
