import type { Connection } from '../nats/connection';
import { jsonObjectOf } from '../nats/reply';

interface AccountReport {
  readonly server?: { readonly cluster?: string };
  readonly data?: {
    readonly account_statz?: readonly { readonly leafnodes?: number }[];
    readonly num_connections?: number;
  };
}

/**
 * Whether a client's subscription explains why a publish got neither an ack nor "no responders", on a server that
 * passes nothing on. Through a route or a leaf node, a stream that the API cannot see may just be slow to answer.
 */
export async function isOnlyOverheard(
  connection: Connection,
  subject: string,
  timeoutMs: number,
): Promise<boolean> {
  // Every account may ask these two about itself, unless its permissions forbid it.
  const ask = (report: string, filter: object): Promise<AccountReport | undefined> =>
    connection
      .request(`$SYS.REQ.ACCOUNT.PING.${report}`, Buffer.from(JSON.stringify(filter)), timeoutMs)
      .then(
        ({ data }) => jsonObjectOf(data),
        () => undefined,
      );
  const links = await ask('STATZ', {});
  if (links?.server?.cluster || links?.data?.account_statz?.[0]?.leafnodes !== 0) return false;
  const subscribers = await ask('CONNZ', { filter_subject: subject, limit: 1 });
  return (subscribers?.data?.num_connections ?? 0) > 0;
}
