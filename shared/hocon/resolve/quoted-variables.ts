import type { Diagnostic } from '../../text/diagnostic';
import { Findings } from '../findings';
import { Growth, LimitError } from '../limits';
import { remoter } from './substituted-value';
import type { Surroundings } from '../surroundings';
import type { ConfigEntry, ConfigObject, ConfigString, ConfigValue } from '../value';
import { quotedVariable, reservedVariables } from './variables';

/**
 * SeaTunnel's later pass over `"${name}"` and `"${name:default}"`. It takes `-i` alone, never the environment or the
 * file, and leaves a name without a value or a default, such as those that sinks fill in. Whatever holds no variable is shared, not copied.
 */
export function fillQuotedVariables(
  config: ConfigObject,
  variables: Surroundings['variables'],
): { readonly config: ConfigObject | undefined; readonly diagnostics: Diagnostic[] } {
  const growth = new Growth();
  const findings = new Findings();

  function fillString(text: ConfigString): ConfigString {
    if (!text.value.includes('${')) return text;
    const value = text.value.replace(
      quotedVariable,
      (written, name: string, fallback: string | undefined) => {
        const given = variables.get(name);

        if (reservedVariables.includes(name) && fallback !== undefined)
          findings.warning(
            text,
            'placeholder-default',
            `SeaTunnel fills in the default of ${name} before it knows any table, so the default always wins.`,
          );
        growth.add(given?.length ?? 0, text);
        return given || (fallback?.trim() ?? given ?? written);
      },
    );
    return value === text.value ? text : { ...text, value, origin: remoter(text.origin, 'variable') };
  }

  function fillObject(object: ConfigObject): ConfigObject {
    let entries: Map<string, ConfigEntry> | undefined;
    object.entries.forEach(({ key, value }, name) => {
      const filled = fill(value);
      if (filled !== value) (entries ??= new Map(object.entries)).set(name, { key, value: filled });
    });
    return entries ? { ...object, entries } : object;
  }

  function fill(value: ConfigValue): ConfigValue {
    if (value.kind === 'string') return fillString(value);
    if (value.kind === 'object') return fillObject(value);
    if (value.kind !== 'list') return value;
    const items = value.items.map(fill);
    return items.some((item, index) => item !== value.items[index]) ? { ...value, items } : value;
  }

  try {
    return { config: fillObject(config), diagnostics: findings.all };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { config: undefined, diagnostics: [error.diagnostic] };
  }
}
