import { FailureError } from '../run/failure';
import { figure } from '../text/figures';
import { type ServerValue, UnsetVariable, parseServerConfig } from './parse';

// Picks what the sandbox takes from a server's config. This is a safety rule: only what is listed here reaches the
// server, so no file can make it listen beyond loopback, dial out or write outside its folder.

export type Settings = Readonly<Record<string, unknown>>;

export interface SandboxAccount {
  /** `$G` for the users and mappings that belong to no account. */
  readonly name: string;
  readonly settings: Settings;
  /** They have no passwords: the sandbox makes its own. */
  readonly users: readonly { readonly name: string; readonly permissions?: unknown }[];
}

export interface CarriedConfig {
  readonly settings: Settings;
  /** The size limits of the `jetstream` block. */
  readonly jetstream: Settings;
  readonly accounts: readonly SandboxAccount[];
  readonly noAuthUser?: string;
  /** The paths of the keys that were left out. */
  readonly leftOut: readonly string[];
}

export const globalAccount = '$G';

const words = (text: string): string[] => text.split(' ');
const operatorKeys = words('operator operators root roots root_operator root_operators trusted trusted_keys');
const serverKeys = words(
  'max_payload max_control_line max_pending max_subscriptions max_subs max_subscription_tokens max_sub_tokens mappings maps system_account system',
);
const storeLimits = words(
  'max_memory_store max_mem_store max_mem max_memory mem memory max_file_store max_file max_store max_disk store disk max_streams streams max_consumers consumers max_bytes_required max_stream_bytes max_bytes mem_max_stream_bytes memory_max_stream_bytes disk_max_stream_bytes store_max_stream_bytes max_ack_pending',
);
const accountLimits = words('max_payload max_pay max_subscriptions max_subs');
const defaultPermissionKeys = words('default_permissions default_permission');
const permissionKeys = words('permissions permission authorization');
const mostValues = 200_000;

function refuse(message: string, code = 'bad-server-config'): never {
  throw new FailureError({ code, message });
}

class Picker {
  readonly leftOut = new Set<string>();
  private values = 0;

  constructor(private readonly variables: ReadonlySet<string>) {}

  plain(value: ServerValue | undefined): unknown {
    // Variables that hold each other can make a small file stand for a huge one.
    if (++this.values > mostValues) refuse(`It has over ${figure(mostValues)} values.`);
    if (value instanceof UnsetVariable)
      refuse(
        `${value.place}: the variable ${value.name} has no value that can be read, and the sandbox needs this setting.`,
      );
    if (Array.isArray(value)) return value.map((item) => this.plain(item));
    return value instanceof Map
      ? Object.fromEntries(Array.from(value, ([key, item]) => [key, this.plain(item)]))
      : value;
  }

  /** The server reads keys in any case. Those that are neither `kept` nor `handled` are noted as left out. */
  pick(
    value: ServerValue | undefined,
    path: string,
    kept: readonly string[],
    handled: readonly string[] = [],
  ): { settings: Settings; get(...keys: string[]): ServerValue | undefined } {
    if (value !== undefined && !(value instanceof Map)) {
      this.plain(value);
      refuse(`${path.slice(0, -1)} must be a block in { }.`);
    }
    const entries = [...(value ?? [])]
      .filter(([key]) => {
        const isKnown = kept.includes(key.toLowerCase()) || handled.includes(key.toLowerCase());
        if (!isKnown && !this.variables.has(key)) this.leftOut.add(path + key);
        return isKnown;
      })
      .map(([key, item]) => [key.toLowerCase(), item] as const);
    const settings = Object.fromEntries(
      entries.filter(([key]) => kept.includes(key)).map(([key, item]) => [key, this.plain(item)]),
    );
    return { settings, get: (...keys) => entries.find(([key]) => keys.includes(key))?.[1] };
  }

  users(listed: ServerValue | undefined, defaults: ServerValue | undefined): SandboxAccount['users'] {
    if (listed !== undefined && !Array.isArray(listed))
      refuse(`users must be a list, not ${typeof this.plain(listed)}.`);
    return (listed ?? []).map((each) => {
      const user = this.pick(
        each,
        'users.',
        [],
        [...words('user username nkey pass password'), ...permissionKeys],
      );
      const name = this.plain(user.get('user', 'username', 'nkey')) ?? refuse('A user has no name.');
      return { name: String(name), permissions: this.plain(user.get(...permissionKeys) ?? defaults) };
    });
  }

  account(name: string, value: ServerValue | undefined): SandboxAccount {
    const path = `accounts.${name}.`;
    const { settings, get } = this.pick(value, path, words('exports imports mappings maps'), [
      'users',
      'jetstream',
      'limits',
      ...defaultPermissionKeys,
    ]);
    const [jetstream, limits] = [get('jetstream'), get('limits')];
    return {
      name,
      settings: {
        ...settings,
        jetstream:
          jetstream instanceof Map
            ? this.pick(jetstream, `${path}jetstream.`, storeLimits).settings
            : this.plain(jetstream),
        limits: limits && this.pick(limits, `${path}limits.`, accountLimits).settings,
      },
      users: this.users(get('users'), get(...defaultPermissionKeys)),
    };
  }
}

/** Throws `FailureError` for a config that the sandbox cannot rehearse. */
export function carryOver({ config, variables }: ReturnType<typeof parseServerConfig>): CarriedConfig {
  const operator = [...config.keys()].find(
    (key) => operatorKeys.includes(key.toLowerCase()) && !variables.has(key),
  );
  if (operator !== undefined)
    refuse(
      `It uses operator mode (${operator}), whose accounts are in JWTs. Write the accounts that you need in an accounts block.`,
      'operator-mode',
    );
  const picker = new Picker(variables);
  const { settings, get } = picker.pick(
    config,
    '',
    serverKeys,
    words('accounts authorization jetstream no_auth_user'),
  );
  const login = picker.pick(
    get('authorization'),
    'authorization.',
    [],
    [...words('users user username pass password token permissions'), ...defaultPermissionKeys],
  );
  const only = login.get('user', 'username');
  const users =
    only === undefined
      ? picker.users(login.get('users'), login.get('permissions', ...defaultPermissionKeys))
      : [{ name: String(picker.plain(only)) }];
  const [accounts = [], jetstream, noAuthUser] = [get('accounts'), get('jetstream'), get('no_auth_user')];
  const named: (readonly [string, ServerValue | undefined])[] =
    accounts instanceof Map
      ? [...accounts].filter(([name]) => !variables.has(name))
      : [picker.plain(accounts)].flat().map((name) => [String(name), undefined] as const);
  return {
    settings,
    jetstream:
      jetstream instanceof Map
        ? picker.pick(
            jetstream,
            'jetstream.',
            words('max_memory_store max_mem_store max_mem max_file_store max_file'),
          ).settings
        : {},
    accounts: [
      { name: globalAccount, settings: {}, users },
      ...named.map(([name, value]) => picker.account(name, value)),
    ],
    noAuthUser: noAuthUser === undefined ? undefined : String(picker.plain(noAuthUser)),
    leftOut: [...picker.leftOut],
  };
}
