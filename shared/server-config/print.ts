import { FailureError } from '../run/failure';

const escapes: Readonly<Record<string, string>> = {
  '\t': '\\t',
  '\n': '\\n',
  '\r': '\\r',
  '"': '\\"',
  '\\': '\\\\',
};

/** The syntax has no escapes in keys, so a key goes between whichever quotes it lacks. */
function printKey(key: string): string {
  const quote = ['"', "'"].find((mark) => !key.includes(mark));
  if (quote === undefined)
    throw new FailureError({
      code: 'bad-server-config',
      message: `The name ${JSON.stringify(key)} holds both kinds of quotes.`,
    });
  return quote + key + quote;
}

function printValue(value: unknown): string {
  if (typeof value === 'string')
    return `"${value.replace(/[\t\n\r"\\]/g, (character) => escapes[character] ?? '')}"`;
  if (Array.isArray(value)) return `[\n${value.map((item) => `${printValue(item)}\n`).join('')}]`;
  if (typeof value === 'object' && value !== null) return `{\n${printServerConfig(value)}}`;
  return Number.isInteger(value) ? BigInt(Number(value)).toString() : String(value);
}

/** Settings in the syntax of nats-server.conf. Every key and text is quoted, so none can become an include or a variable. */
export function printServerConfig(settings: object): string {
  return Object.entries(settings)
    .flatMap(([key, value]) => (value === undefined ? [] : `${printKey(key)}: ${printValue(value)}\n`))
    .join('');
}
