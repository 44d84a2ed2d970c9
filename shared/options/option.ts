type OptionType =
  | 'string'
  | 'boolean'
  | 'integer'
  | 'number'
  | 'duration'
  | 'enum'
  /** The name of a schema field. */
  | 'field'
  /** A SeaTunnel type. */
  | 'type'
  | 'list'
  | 'object'
  /** A top-level block of a job. */
  | 'section'
  | 'plugin';

/** One key that a job may hold, as validation, completion and hover know it. */
export interface Option {
  readonly name: string;
  readonly type: OptionType;
  readonly meaning: string;
  /** As it would be written in a job. */
  readonly default?: string;
  readonly required?: boolean;
  /** For a list: its items are names of fields. */
  readonly listsFields?: boolean;
  /** The choices of an enum, or for the items of a list. */
  readonly values?: readonly string[];
  /** For an enum whose `values` are in SeaTunnel's order: a number from 0 picks one, as it does there. */
  readonly takesOrdinal?: boolean;
  /** For a `field`: the type that it must have, as `printType` writes it. */
  readonly fieldType?: string;
  readonly min?: number;
  readonly max?: number;
  /** The option that took this one's place. */
  readonly replacedBy?: string;
  /** The known keys of an object, or of each object in a list. */
  readonly options?: readonly Option[];
  /** For an object whose keys the user names: what each of them is. */
  readonly each?: Option;
}

export function option(
  name: string,
  type: OptionType,
  meaning: string,
  details: Omit<Option, 'name' | 'type' | 'meaning'> = {},
): Option {
  return { name, type, meaning, ...details };
}

/** What a key inside `parent` is. Plugin names match in any case. */
export function optionIn(parent: Option, key: string): Option | undefined {
  const matches = ({ name, type }: Option): boolean =>
    type === 'plugin' ? name.toLowerCase() === key.toLowerCase() : name === key;
  return parent.options?.find(matches) ?? parent.each;
}

export const pluginName = option('plugin_name', 'string', "The plugin's name, in a .json job.");

export const parallelism = option(
  'parallelism',
  'integer',
  'How many copies of a plugin SeaTunnel runs. Each copy of a FakeSource sends all of its rows.',
  { default: '1', min: 1 },
);

export const outputOptions = [
  option('plugin_output', 'string', 'The name by which sinks and transforms pick these rows.'),
  option('result_table_name', 'string', 'The older name of plugin_output.', { replacedBy: 'plugin_output' }),
];

export const inputOptions = [
  option('plugin_input', 'string', 'The plugin_output to read, or a list of them with equal schemas.'),
  option('source_table_name', 'string', 'The older name of plugin_input.', { replacedBy: 'plugin_input' }),
];
