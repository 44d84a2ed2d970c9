import { containersOf } from '../hocon/syntax/locate';
import type { Tree, ValueNode } from '../hocon/syntax/tree';
import type { Job, WiredPlugin } from '../job/job';
import { inputOptions, outputOptions } from '../options/option';
import type { Option } from '../options/option';
import { BadType, parseType, printType } from '../schema/type-text';
import { fieldsIn, memberOf, textOf } from './cursor';
import type { Scope } from './cursor';

// Half-typed text has no config, so these read the tree.

/** A field with its type as `printType` writes it. */
export interface NamedType {
  readonly name: string;
  readonly type: string;
}

function itemsIn(node: ValueNode | undefined): readonly ValueNode[] {
  return containersOf(node).flatMap((container) => (container.kind === 'list' ? container.items : []));
}

function typeOf(node: ValueNode | undefined): string {
  try {
    return node?.kind === 'object' ? 'row' : printType(parseType(textOf(node) ?? ''));
  } catch (error) {
    if (error instanceof BadType) return '';
    throw error;
  }
}

function fieldsOfSchema(schema: ValueNode | undefined): NamedType[] {
  return [
    ...fieldsIn(memberOf(schema, 'fields')).map(({ key, value }) => ({
      name: key.path[0],
      type: typeOf(value),
    })),
    ...itemsIn(memberOf(schema, 'columns')).flatMap((column) => {
      const name = textOf(memberOf(column, 'name'));
      return name === undefined ? [] : [{ name, type: typeOf(memberOf(column, 'type')) }];
    }),
  ];
}

function namesUnder(plugin: ValueNode | undefined, options: readonly Option[]): string[] {
  const value = options.map(({ name }) => memberOf(plugin, name)).find((node) => node !== undefined);
  return [value, ...itemsIn(value)].flatMap((node) => textOf(node) ?? []);
}

function pluginsIn({ root }: Tree, name: string): ValueNode[] {
  const section = memberOf(root, name);
  return [...fieldsIn(section).map(({ value }) => value), ...itemsIn(section)];
}

export function outputsIn(tree: Tree): string[] {
  return [...pluginsIn(tree, 'source'), ...pluginsIn(tree, 'transform')].flatMap((plugin) =>
    namesUnder(plugin, outputOptions),
  );
}

/**
 * The fields that may be named at the cursor: within a source its own, else those of the sink's inputs and the computed
 * ones. The last `job` that loaded knows what transforms give, and a schema from a substitution or a file.
 */
export function fieldsInReach(
  tree: Tree,
  scopes: readonly Scope[],
  job: Job | undefined,
  plugin: WiredPlugin | undefined,
): NamedType[] {
  const own = scopes
    .map(({ container }) => memberOf(container, 'schema'))
    .findLast((schema) => schema !== undefined);
  if (own && scopes[1]?.option?.name === 'source') return fieldsOfSchema(own);
  const inputs = namesUnder(scopes.find(({ option }) => option?.type === 'plugin')?.container, inputOptions);
  const all = pluginsIn(tree, 'source');
  const picked = all.filter((source) =>
    namesUnder(source, outputOptions).some((name) => inputs.includes(name)),
  );
  const written = (picked.length > 0 ? picked : all)
    .flatMap((source) => [source, ...itemsIn(memberOf(source, 'tables_configs'))])
    .flatMap((table) => fieldsOfSchema(memberOf(table, 'schema')));
  const computed = fieldsIn(memberOf(memberOf(tree.root, 'bench'), 'columns')).map(({ key }) => ({
    name: key.path[0],
    type: 'string',
  }));
  const loaded =
    (plugin?.inputFields.length ? plugin.inputFields : job?.sources.flatMap(({ fields }) => fields)) ?? [];
  const isAsWritten = written.length > 0 && !plugin?.inputs.some(({ section }) => section === 'transform');
  const reaching = isAsWritten ? written : loaded.map(({ name, type }) => ({ name, type: printType(type) }));
  const fields = scopes[1]?.option?.name === 'transform' ? reaching : [...reaching, ...computed];
  return [...new Map(fields.map((field) => [field.name, field])).values()];
}
