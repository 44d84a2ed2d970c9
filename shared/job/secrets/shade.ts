import type { ConfigObject, ConfigValue } from '../../hocon/value';
import { fromBase64 } from '../../schema/base64';
import { fromUtf8 } from '../../schema/java-text';
import { textOf } from '../../schema/read-value';
import type { Findings } from '../../hocon/findings';
import { mapChildren, mapEntries } from '../../hocon/map-config';

const alwaysShaded = ['username', 'password', 'token', 'auth', 'access_key', 'secret_key'];

function envValue(config: ConfigObject, name: string): ConfigValue | undefined {
  const env = config.entries.get('env')?.value;
  return env?.kind === 'object' ? env.entries.get(name)?.value : undefined;
}

/** The options that `shade.options` names. */
export function extraShadedOptions(config: ConfigObject): string[] {
  const names = envValue(config, 'shade.options');
  return names?.kind === 'list' ? names.items.map(textOf) : [];
}

function decodesBase64(config: ConfigObject, findings: Findings): boolean {
  const nested = envValue(config, 'shade');
  if (nested)
    findings.warning(
      nested,
      'shade-ignored',
      'A nested shade block decodes nothing. Write shade.identifier = base64.',
    );
  const identifier = envValue(config, 'shade.identifier');
  if (!identifier) return false;
  if (textOf(identifier) === 'base64') return true;
  findings.warning(
    identifier,
    'shade-ignored',
    'Only the identifier base64 is known, so nothing is decoded.',
  );
  return false;
}

/** Java's decoder needs no padding and allows no white space. */
function decode(text: string): string | undefined {
  const padded = text.includes('=') ? text : text.padEnd(Math.ceil(text.length / 4) * 4, '=');
  const bytes = /^[^\s=]*=*$/.test(text) ? fromBase64(padded) : undefined;
  return bytes && fromUtf8(bytes);
}

/** Decodes the plugins' credentials as `env { shade.identifier }` says. SeaTunnel takes them for text either way. */
export function unshade(config: ConfigObject, findings: Findings): ConfigObject {
  const isBase64 = decodesBase64(config, findings);
  const shaded = new Set([...alwaysShaded, ...extraShadedOptions(config)]);

  const reveal = (value: ConfigValue, name: string): ConfigValue => {
    if (value.kind === 'number' || value.kind === 'boolean') {
      const edits = [value.start, value.end].map((at) => ({ start: at, end: at, text: '"' }));
      const fix = value.origin === 'literal' ? { title: 'Put it in quotes', edits } : undefined;
      findings.error(
        value,
        'unquoted-credential',
        `SeaTunnel cannot load a ${value.kind} as ${name}. Put it in quotes.`,
        fix,
      );
    }
    if (value.kind === 'list') return mapChildren(value, (item) => reveal(item, name));
    if (value.kind !== 'string' || !isBase64) return value;
    const decoded = decode(value.value);
    if (decoded !== undefined) return { ...value, value: decoded };
    findings.error(
      value,
      'bad-shade',
      `${name} is not base64, which shade.identifier says it is. Encode it.`,
    );
    return value;
  };

  return mapEntries(config, (section, sectionName) => {
    if (!['source', 'transform', 'sink'].includes(sectionName)) return section;
    return mapChildren(section, (plugin) =>
      mapChildren(plugin, (value, name = '') => (shaded.has(name) ? reveal(value, name) : value)),
    );
  });
}
