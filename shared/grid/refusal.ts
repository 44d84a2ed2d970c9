import type { ConfigValue } from '../hocon/value';
import type { DataType } from '../schema/data-type';
import { BadValue, readValue } from '../schema/read-value';

/** Why a type refuses a value. A run stops at a row's first bad value, while the grid marks each of them. */
export function refusalOf(value: ConfigValue, type: DataType): string | undefined {
  try {
    readValue(value, type, new Date());
    return undefined;
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    return `${error.path.length > 0 ? `In "${error.path.join('.')}", ` : ''}${error.message}.`;
  }
}

export function textRefusal(text: string, type: DataType): string | undefined {
  return refusalOf({ kind: 'string', value: text, quoted: true, origin: 'literal', start: 0, end: 0 }, type);
}
