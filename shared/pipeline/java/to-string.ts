import { textWriter } from '../../message/json-payload';
import type { DataType } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import { RowError } from '../transform';

/** Java leaves out seconds that are zero, and prints a fraction in threes. */
function clockText(text: string): string {
  const [whole = '', fraction] = text.split('.');
  if (fraction === undefined) return whole.replace(/:00$/, '');
  return `${whole}.${fraction.padEnd(Math.ceil(fraction.length / 3) * 3, '0')}`;
}

/** Gives what Java's `toString` makes of a value of this type. */
export function javaText(type: DataType): (value: Value) => string {
  switch (type.kind) {
    case 'float':
    case 'double': {
      const print = textWriter(type);
      return (value) => (value === null ? 'null' : print(value));
    }
    case 'time':
    case 'timestamp':
      return (value) => clockText(String(value));
    case 'map': {
      const [key, inner] = [javaText(type.key), javaText(type.value)];
      return (map) =>
        map instanceof Map
          ? `{${Array.from(map, (entry) => `${key(entry[0])}=${inner(entry[1])}`).join(', ')}}`
          : 'null';
    }
    case 'bytes':
    case 'array':
    case 'row':
      return () => {
        throw new RowError(
          `SeaTunnel makes Java's name for the object, such as [B@1b6d3586, of a value of the type ${type.kind}, and not its content.`,
        );
      };
    default:
      return String;
  }
}
