import type { Block } from '../../options/block';
import { failureOf } from '../../run/failure';
import type { CarriedConfig } from '../../server-config/carry-over';
import { didYouMean, nearestName } from '../../text/spelling';
import type { SandboxLayout, Bench } from '../bench';
import type { RowFiles } from '../fixture';
import type { Sink } from '../job';

// `sandbox.config`, `sandbox.user` and `sandbox.nodes`.

const mostNamed = 20;
const listed = (names: readonly string[]): string =>
  names.slice(0, mostNamed).join(', ') +
  (names.length > mostNamed ? ` and ${names.length - mostNamed} more` : '');

function readConfig(sandbox: Block, files: RowFiles | undefined): CarriedConfig | undefined {
  const [name, at] = [sandbox.text('config'), sandbox.rangeOf('config')];
  try {
    const config = name === undefined ? undefined : files?.serverConfig(name);
    const message = `The sandbox has logins and addresses of its own, and leaves out: ${listed(config?.leftOut ?? [])}.`;
    if (config?.leftOut.length)
      sandbox.findings.add({
        start: at.start,
        end: at.end,
        severity: 'note',
        code: 'config-left-out',
        message,
      });
    return config;
  } catch (error) {
    const { code, message } = failureOf(error);
    sandbox.findings.error(at, code, message);
    return undefined;
  }
}

function readUser(
  sandbox: Block,
  { accounts, noAuthUser }: CarriedConfig,
  sinks: readonly Sink[],
): string | undefined {
  const users = accounts.flatMap((account) => account.users.map(({ name }) => name));
  const given = sandbox.text('user');
  const ofSinks = [...new Set(sinks.flatMap(({ target }) => target.username ?? []))];
  if (users.length === 0 && given === undefined) return undefined;
  const user =
    given ??
    (ofSinks.length > 1
      ? undefined
      : (ofSinks[0] ?? noAuthUser ?? (users.length === 1 ? users[0] : undefined)));
  if (user !== undefined && users.includes(user)) return user;
  const fault = user === undefined ? 'Say whom to publish as' : `The config has no user "${user}". Name one`;
  sandbox.findings.error(
    sandbox.rangeOf(given === undefined ? 'config' : 'user'),
    'unknown-user',
    `${fault}, as sandbox.user. Its users are ${listed(users) || 'none'}.`,
  );
  return undefined;
}

function checkStreams(sandbox: Block, { nodes, config }: SandboxLayout): void {
  const accounts = config?.accounts.map(({ name }) => name) ?? [];
  for (const [, stream] of sandbox.block('streams')?.namedBlocks() ?? []) {
    const account = stream.text('account');
    if (account !== undefined && !accounts.includes(account) && (config || !sandbox.entry('config')))
      stream.findings.error(
        stream.rangeOf('account'),
        'bad-option',
        `sandbox.config has no account "${account}".${didYouMean(nearestName(account, accounts))}`,
      );
  }
  if (nodes === 2)
    sandbox.findings.error(
      sandbox.rangeOf('nodes'),
      'bad-option',
      'nodes must be 1 or 3, since two nodes cannot elect a leader without each other.',
    );
}

/** Undefined for one plain server. */
export function readLayout(
  root: Block,
  { killLeaderAt }: Bench,
  sinks: readonly Sink[],
  files: RowFiles | undefined,
): SandboxLayout | undefined {
  const bench = root.block('bench');
  const sandbox = bench?.block('sandbox');
  const nodes = sandbox?.number('nodes') ?? 1;
  if (killLeaderAt !== undefined && nodes === 1)
    root.findings.error(
      bench?.rangeOf('kill_leader_at') ?? root.at,
      'bad-option',
      'kill_leader_at needs a cluster. Set nodes = 3 in bench.sandbox.',
    );
  if (!sandbox) return undefined;
  const config = readConfig(sandbox, files);
  if (sandbox.entry('user') && !sandbox.entry('config'))
    sandbox.findings.error(
      sandbox.rangeOf('user'),
      'missing-option',
      'user names a user of sandbox.config, which is missing.',
    );
  const layout = { nodes, config, user: config && readUser(sandbox, config, sinks) };
  checkStreams(sandbox, layout);
  return config || nodes > 1 ? layout : undefined;
}
