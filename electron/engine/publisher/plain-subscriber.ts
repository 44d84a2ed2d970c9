import type { Connection } from '../nats/connection';
import { jsonObjectOf } from '../nats/reply';

interface AccountReport {
  readonly server?: { readonly cluster?: string };
  readonly data?: {
    readonly account_statz?: readonly { readonly leafnodes?: number }[];
    readonly num_connections?: number;
  };
}

const timeoutMs = 1500;

/** Every account may ask for these reports about itself, unless its permissions forbid it. */
function reportOf(
  connection: Connection,
  name: 'STATZ' | 'CONNZ',
  filter: object,
): Promise<AccountReport | undefined> {
  return connection
    .request(`$SYS.REQ.ACCOUNT.PING.${name}`, Buffer.from(JSON.stringify(filter)), timeoutMs)
    .then(
      ({ data }) => jsonObjectOf(data),
      () => undefined,
    );
}

/** Through a route or a leaf node, a stream that the API cannot see may just be slow to answer. */
export async function standsAlone(connection: Connection): Promise<boolean> {
  const report = await reportOf(connection, 'STATZ', {});
  return !report?.server?.cluster && report?.data?.account_statz?.[0]?.leafnodes === 0;
}

/** A client's subscription explains why a publish got neither an ack nor "no responders". */
export async function hasPlainSubscriber(connection: Connection, subject: string): Promise<boolean> {
  const report = await reportOf(connection, 'CONNZ', { filter_subject: subject, limit: 1 });
  return (report?.data?.num_connections ?? 0) > 0;
}
