import type { SandboxLayout } from '../../shared/job/bench';
import type { Target } from '../../shared/run/target';
import type { SandboxAccount, Settings } from '../../shared/server-config/carry-over';

// The config that the sandbox writes for a layout, with logins of its own.

export interface LayoutConfig {
  readonly settings: Settings;
  /** The login that publishes. */
  readonly login: Omit<Target, 'url'>;
  /** For each account, a user with every permission. The publisher's account comes first. */
  readonly admins?: readonly { readonly account: string; readonly username: string }[];
}

const isBlock = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A trace is answered on an inbox, and the server refuses it unless the user may publish there. */
function mayTrace(permissions: unknown): unknown {
  if (!isBlock(permissions)) return permissions;
  const widened = (rule: unknown): unknown => {
    if (!isBlock(rule)) return [rule, '_INBOX.>'].flat();
    return rule.allow === undefined ? rule : { ...rule, allow: widened(rule.allow) };
  };
  return Object.fromEntries(
    Object.entries(permissions).map(([key, rule]) => [
      key,
      /^(pub|publish|import)$/i.test(key) ? widened(rule) : rule,
    ]),
  );
}

/** A trace crosses into another account only where that one allows it. */
function traceable(list: unknown, kind: 'service' | 'stream'): unknown {
  return Array.isArray(list)
    ? list.map((item: unknown) => (isBlock(item) && kind in item ? { ...item, allow_trace: true } : item))
    : list;
}

/** `tracesMessages` says that the server is of version 2.11 or later. */
export function layoutConfig(
  { config, user }: SandboxLayout,
  secret: string,
  tracesMessages: boolean,
): LayoutConfig {
  if (!config) return { settings: { authorization: { token: secret } }, login: { token: secret } };
  const systemAccount = config.settings.system_account ?? config.settings.system ?? '$SYS';
  const adminOf = ({ name }: SandboxAccount): string =>
    `sinkbench-${config.accounts.findIndex((each) => each.name === name)}-${secret.slice(0, 4)}`;
  const usersOf = (account: SandboxAccount): object[] => [
    ...account.users.map(({ name, permissions }) => ({
      user: name,
      password: secret,
      permissions: mayTrace(permissions),
    })),
    { user: adminOf(account), password: secret },
  ];
  const [global, ...named] = config.accounts;
  const accountOf = (account: SandboxAccount): object => {
    const { exports, imports } = account.settings;
    const traces = tracesMessages && {
      exports: traceable(exports, 'service'),
      imports: traceable(imports, 'stream'),
    };
    return { ...account.settings, ...traces, users: usersOf(account) };
  };
  const own = config.accounts.find(({ users }) => users.some(({ name }) => name === user)) ?? global;
  const withStreams = config.accounts.filter(
    (account) => account !== own && account.name !== systemAccount && account.settings.jetstream,
  );
  const admins = [own ?? [], withStreams]
    .flat()
    .map((account) => ({ account: account.name, username: adminOf(account) }));
  const hasGlobalUsers = global && (own === global || global.users.length > 0);
  return {
    settings: {
      ...config.settings,
      authorization: hasGlobalUsers ? { users: usersOf(global) } : undefined,
      accounts:
        named.length > 0
          ? Object.fromEntries(named.map((account) => [account.name, accountOf(account)]))
          : undefined,
    },
    login: { username: user ?? admins[0]?.username, password: secret },
    admins,
  };
}
