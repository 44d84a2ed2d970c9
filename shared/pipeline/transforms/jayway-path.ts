import { FunctionExpressionType, JSONPathEnvironment, type JSONValue } from 'json-p3';
import type { ConfigValue } from '../../hocon/value';
import { matchesWhole } from '../java/pattern';
import { jsonScalar, valueAtPath, exactJson, jsonList } from './json-document';

// SeaTunnel's paths are those of the Jayway library. They are rewritten into standard JSONPath, which json-p3 runs
// without evaluating any code.

const environment = new JSONPathEnvironment();
environment.functionRegister.set('java_match', {
  argTypes: [FunctionExpressionType.ValueType, FunctionExpressionType.ValueType],
  returnType: FunctionExpressionType.LogicalType,
  call: (value: unknown, pattern: unknown) =>
    typeof value === 'string' && matchesWhole(String(pattern), value),
});

const quoted = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const operand = String.raw`@(?:\.[\w-]+|\[(?:${quoted}|\d+)\])*`;

function standardFilters(path: string): string {
  const listItems = new RegExp(String.raw`${quoted}|[^\s,]+`, 'g');
  return path
    .replace(
      new RegExp(String.raw`(${operand})\s*=~\s*/((?:[^/\\]|\\.)*)/([ims]*)`, 'g'),
      (_, value: string, source: string, flags: string) =>
        `java_match(${value}, ${JSON.stringify((flags && `(?${flags})`) + source)})`,
    )
    .replace(
      new RegExp(String.raw`(${operand})\s+(n?in)\s*\[((?:${quoted}|[^\]'"])+)\]`, 'gi'),
      (_, value: string, word: string, items: string) =>
        `${word.length > 2 ? '!' : ''}(${items
          .match(listItems)
          ?.map((item) => `${value} == ${item}`)
          .join(' || ')})`,
    )
    .replace(new RegExp(String.raw`(${operand})\.(?:length|size)\(\)`, 'g'), 'length($1)');
}

/** Jayway takes nearly any character in a name after a dot, and a dot before a bracket. */
function standardNames(path: string): string {
  return path.replace(
    new RegExp(String.raw`\[(?:${quoted}|\[[^\]]*\]|[^\]'"])*\]|(\.\.?)((?=\[)|[^.[*][^.[]*)`, 'g'),
    (written, dots?: string, name?: string) =>
      dots === undefined ? written : `${dots === '..' ? dots : ''}${name ? `[${JSON.stringify(name)}]` : ''}`,
  );
}

/** Gives what the path finds in JSON text, or undefined if it finds nothing. Throws for text that is not JSON. */
export type JaywayPath = (text: string) => ConfigValue | undefined;

/** Throws for a path that cannot be read. */
export function compileJaywayPath(written: string): JaywayPath {
  const [, body = '', wantsLength] = /^([^]*?)(\.(?:length|size)\(\))?$/.exec(written.trim()) ?? [];
  const query = environment.compile(
    standardNames(standardFilters(/^[$@]/.test(body) ? `$${body.slice(1)}` : `$.${body}`)),
  );
  const isDefinite = query.singularQuery();
  // Even a path that gives a list fails when the part before its first wildcard is missing.
  const definiteStart = environment.compile(
    /^\$(?:\.[^.[*]+|\[(?:'[^']*'|"[^"]*"|-?\d+)\])*/.exec(query.toString())?.[0] ?? '$',
  );
  const lengthOf = (value: ConfigValue): ConfigValue =>
    jsonScalar(
      String(
        value.kind === 'list' ? value.items.length : value.kind === 'object' ? value.entries.size : null,
      ),
    );
  return (text) => {
    const document = JSON.parse(text) as JSONValue;
    let exact: ConfigValue | undefined;
    const found = query.query(document).nodes.flatMap(({ value, location }) => {
      const isExact = typeof value === 'string' || typeof value === 'boolean' || value === null;
      const result = isExact
        ? jsonScalar(JSON.stringify(value))
        : valueAtPath((exact ??= exactJson(text)), location);
      return result ? (wantsLength ? lengthOf(result) : result) : [];
    });
    if (isDefinite) return found[0];
    return found.length > 0 || definiteStart.match(document) ? jsonList(found) : undefined;
  };
}
