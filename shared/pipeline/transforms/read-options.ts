import type { Block } from '../../options/block';
import type { ConfigValue, ConfigEntry } from '../../hocon/value';
import { textOf } from '../../schema/read-value';
import { failureOf } from '../../run/failure';
import type { Field } from '../../schema/data-type';
import type { Diagnostic } from '../../text/diagnostic';
import type { Range } from '../../text/range';
import { nearestName, didYouMean } from '../../text/spelling';
import { javaPattern } from '../java/pattern';

// What the transforms share in reading their options. Each function reports what is wrong, and then gives undefined.

function isPresent(block: Block, name: string): boolean {
  if (block.entry(name)) return true;
  block.findings.error(block.at, 'missing-option', `${block.option.name} needs ${name}.`);
  return false;
}

export function requiredText(block: Block, name: string): string | undefined {
  return isPresent(block, name) ? block.text(name) : undefined;
}

/** The items of a list option, which SeaTunnel also takes as one text with commas. */
export function listed(block: Block, name: string): readonly ConfigValue[] | undefined {
  const value = block.value(name);
  if (value?.kind !== 'string' || value.value.startsWith('[')) return block.list(name);
  return value.value.split(',').map((part) => ({ ...value, value: part.trim() }));
}

export function requiredNames(block: Block, name: string): string[] | undefined {
  return isPresent(block, name) ? listed(block, name)?.map(textOf) : undefined;
}

export function requiredEntries(block: Block, name: string): [string, ConfigEntry][] | undefined {
  const inner = isPresent(block, name) ? block.block(name) : undefined;
  return inner && [...inner.object.entries];
}

export interface FoundField extends Field {
  readonly position: number;
}

export function findField(
  { findings }: Block,
  fields: readonly Field[],
  name: string,
  at: Range,
): FoundField | undefined {
  const position = fields.findIndex((field) => field.name === name);
  const field = fields[position];
  if (field) return { ...field, position };
  const meant = nearestName(
    name,
    fields.map((each) => each.name),
  );
  findings.error(
    at,
    'unknown-field',
    `The transform's input has no field "${name}".${didYouMean(meant)}`,
    findings.fixes.respell(at, name, meant),
  );
  return undefined;
}

/** The input field that an option names. */
export function requiredField(
  block: Block,
  fields: readonly Field[],
  option: string,
): FoundField | undefined {
  const name = requiredText(block, option);
  return name === undefined ? undefined : findField(block, fields, name, block.rangeOf(option));
}

/** All the items, or undefined if any is missing. */
export function allOf<Item>(items: readonly (Item | undefined)[] | undefined): Item[] | undefined {
  return items?.every((item) => item !== undefined) ? (items as Item[]) : undefined;
}

/** A pattern that SeaTunnel compiles before the run. */
export function patternOption(
  block: Block,
  name: string,
  written = requiredText(block, name),
): RegExp | undefined {
  try {
    return written === undefined ? undefined : javaPattern(written);
  } catch (error) {
    block.findings.error(block.rangeOf(name), 'bad-option', failureOf(error).message);
    return undefined;
  }
}

export function faultAt({ start, end }: Range, message: string): Diagnostic {
  return {
    start,
    end,
    severity: 'error',
    code: 'transform-failed',
    message: `${message} Every row that gets here will fail.`,
  };
}

/** The fault of a pattern that SeaTunnel compiles only when a row reaches it. */
export function patternFaults(block: Block, name: string, written: string): Diagnostic[] {
  try {
    javaPattern(written);
    return [];
  } catch (error) {
    return [faultAt(block.rangeOf(name), failureOf(error).message)];
  }
}
