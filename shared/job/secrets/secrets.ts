import type { ConfigObject, ConfigValue } from '../../hocon/value';
import { jsonString } from '../../schema/java-text';
import { textOf } from '../../schema/read-value';
import { applyEdits, type Range } from '../../text/range';
import { mapChildren, mapEntries } from '../../hocon/map-config';
import { credentialRanges, isSecretKey, scanSecretText, urlCredentialRanges } from './secret-text';
import { extraShadedOptions } from './shade';

/** What must not be shown of one job. It holds the secrets themselves, so it stays where the job was loaded. */
export interface Secrets {
  /** Longest first. */
  readonly values: readonly string[];
  /** Those of them that the job's text does not spell out, which even its editor must not be shown. */
  readonly unwritten: readonly string[];
  /** In the job's text, in order and apart. */
  readonly ranges: readonly Range[];
  /** Keys that are secret although their names do not say so. */
  readonly keys: ReadonlySet<string>;
}

export const mask = '******';

/** A secret shorter than this turns up in other text by chance, and masking it there would give it away. */
const shortestSought = 4;

/** Under these keys lie the user's own field names, where `token` or `password` is a column like any other. */
const dataKeys = new Set(['schema', 'rows', 'native_format_fields', 'columns', 'expect']);

type Place = 'settings' | 'url' | 'data' | 'secret';

function placeOf(
  name: string | undefined,
  value: ConfigValue,
  outer: Place,
  keys: ReadonlySet<string>,
): Place {
  if (outer === 'data' || outer === 'secret' || name === undefined) return outer;
  // As a block, `rows` holds the settings of a fixture.
  if (dataKeys.has(name)) return name === 'rows' && value.kind === 'object' ? 'settings' : 'data';
  if (isSecretKey(name) || keys.has(name)) return 'secret';
  return /url$/i.test(name) ? 'url' : 'settings';
}

const credentialsAt = (place: Place, text: string): Range[] =>
  place === 'url' ? urlCredentialRanges(text) : credentialRanges(text);

function merge(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const range of ranges.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && range.start <= last.end)
      merged[merged.length - 1] = { start: last.start, end: Math.max(last.end, range.end) };
    else merged.push(range);
  }
  return merged;
}

/** Finds a job's secrets in its text, which need not parse, and in each form that its config took. */
export function findSecrets(text: string, configs: readonly ConfigObject[]): Secrets {
  const { ranges, keys } = scanSecretText(text, configs.flatMap(extraShadedOptions));
  const values = new Set<string>();
  const visit = (value: ConfigValue, place: Place): void => {
    if (place === 'data' || value.kind === 'null') return;
    if (value.kind === 'list') value.items.forEach((item) => visit(item, place));
    else if (value.kind === 'object')
      value.entries.forEach((entry, name) => visit(entry.value, placeOf(name, entry.value, place, keys)));
    else if (place === 'secret') {
      values.add(textOf(value));
      if (value.origin === 'literal') ranges.push({ start: value.start, end: value.end });
    } else if (value.kind === 'string') {
      for (const { start, end } of credentialsAt(place, value.value)) {
        const credential = value.value.slice(start, end);
        values.add(credential).add(credential.slice(credential.indexOf(':') + 1));
        // The text alone does not show where such a login starts or ends, so the whole value is hidden.
        const isUnclear = /\s/.test(credential) || (place === 'url' && !value.value.includes('://'));
        if (isUnclear && text.slice(value.start, value.end).includes('@'))
          ranges.push({ start: value.start, end: value.end });
      }
    }
  };
  for (const config of configs) visit(config, 'settings');
  const sought = [...values].filter((value) => value.trim().length >= shortestSought);
  sought.sort((a, b) => b.length - a.length);
  return {
    values: sought,
    unwritten: sought.filter((value) => !text.includes(value)),
    ranges: merge(ranges),
    keys,
  };
}

function maskCredentials(text: string, place: Place = 'settings'): string {
  return applyEdits(
    text,
    merge(credentialsAt(place, text)).map((range) => ({ ...range, text: mask })),
  );
}

export function maskValues(text: string, values: readonly string[]): string {
  return values.reduce((masked, secret) => masked.replaceAll(secret, mask), text);
}

/** Also finds a secret that a message quotes with escapes, or cuts short with an ellipsis. */
export function maskQuotations(message: string, values: readonly string[]): string {
  const spellings = values.flatMap((value) => [value, jsonString(value).slice(1, -1)]);
  const maskEnd = (text: string, spelling: string): string => {
    for (let length = Math.min(text.length, spelling.length); length >= shortestSought; length--) {
      if (text.endsWith(spelling.slice(0, length))) return text.slice(0, -length) + mask;
    }
    return text;
  };
  return maskValues(message, spellings)
    .split('…')
    .map((part, index, parts) => (index < parts.length - 1 ? spellings.reduce(maskEnd, part) : part))
    .join('…');
}

/**
 * The secrets to mask in what rows carry. One that the text also spells out in the open, as the password `orders`
 * beside the subject `orders.new`, is an ordinary word there, and masking it would give it away.
 */
export function secretsOfRows(text: string, secrets: Secrets): string[] {
  const openText = secrets.values.length > 0 ? maskText(text, secrets) : '';
  return secrets.values.filter((value) => !openText.includes(value));
}

/** Any text, such as an error's, without the job's secrets or credentials in URLs. */
export function maskMessage(message: string, secrets: Secrets): string {
  return maskQuotations(maskCredentials(message), secrets.values);
}

/** The job's text with a star for each character of a secret, so that lines and columns stay where they are. */
export function maskText(text: string, secrets: Secrets): string {
  const stars = (range: Range): string => text.slice(range.start, range.end).replace(/[^\r\n]/g, '*');
  return applyEdits(
    text,
    secrets.ranges.map((range) => ({ ...range, text: stars(range) })),
  );
}

/** A config that is safe to show. */
export function maskConfig(config: ConfigObject, secrets: Secrets): ConfigObject {
  const hide = (value: ConfigValue, place: Place, inPlugins: boolean): ConfigValue => {
    if (value.kind === 'list' || value.kind === 'object') {
      return mapChildren(value, (child, name) =>
        hide(child, placeOf(name, child, place, secrets.keys), inPlugins),
      );
    }
    if (value.kind === 'null') return value;
    const text = textOf(value);
    // What a plugin spells out itself cannot have come from a secret.
    const isOwn = inPlugins && value.origin === 'literal';
    if (text === '' || (isOwn && place === 'data')) return value;
    const open = place === 'secret' ? mask : maskCredentials(text, place);
    const masked = isOwn ? open : maskQuotations(open, secrets.values);
    const { start, end, origin } = value;
    return masked === text ? value : { kind: 'string', value: masked, quoted: true, start, end, origin };
  };
  return mapEntries(config, (value, name) =>
    hide(
      value,
      placeOf(name, value, 'settings', secrets.keys),
      ['source', 'transform', 'sink', 'bench'].includes(name),
    ),
  );
}
