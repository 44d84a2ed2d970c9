import type { Range } from '../text/range';

/**
 * Where a value came from. Only a `literal` is written out in full at its range; the range of any other is the
 * text in the job that stands for it: the substitution, the quoted text holding a variable, or the `include`.
 */
export type Origin = 'literal' | 'substitution' | 'variable' | 'environment' | 'include';

interface Located extends Range {
  readonly origin: Origin;
}

export interface ConfigEntry {
  readonly key: Range;
  readonly value: ConfigValue;
}

export interface ConfigObject extends Located {
  readonly kind: 'object';
  readonly entries: ReadonlyMap<string, ConfigEntry>;
}

export interface ConfigList extends Located {
  readonly kind: 'list';
  readonly items: readonly ConfigValue[];
}

export interface ConfigString extends Located {
  readonly kind: 'string';
  readonly value: string;
  readonly quoted: boolean;
}

/** An integer of at most 64 bits is a bigint, and so is a whole double within them. Any other number is a double. */
export interface ConfigNumber extends Located {
  readonly kind: 'number';
  readonly value: bigint | number;
  readonly spelling: string;
}

export interface ConfigBoolean extends Located {
  readonly kind: 'boolean';
  readonly value: boolean;
}

export interface ConfigNull extends Located {
  readonly kind: 'null';
}

export type ConfigValue =
  ConfigObject | ConfigList | ConfigString | ConfigNumber | ConfigBoolean | ConfigNull;
