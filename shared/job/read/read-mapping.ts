import { block, type PlainObject, word } from '../../hocon/write/plain';
import { type Mapping, type MessagePart, messageParts, partTypes } from '../../pipeline/output';
import type { Field } from '../../schema/data-type';
import { isBlank } from '../../schema/java-text';
import { parseType, printType } from '../../schema/type-text';
import type { QuickFix } from '../../text/diagnostic';
import type { Block } from '../../options/block';
import { mappingOption } from '../catalogue/nats-sink';
import { didYouMean, nearestName } from '../../text/spelling';

/** The schema that a sink reads. */
export interface InputSchema {
  readonly fields: readonly Field[];
  /** False when fields may be missing, so that a name which is not among them proves nothing. */
  readonly isWhole: boolean;
}

export const defaultMapping: Mapping = {
  subject: 'subject',
  id: 'id',
  headers: 'headers',
  data: 'data',
};

/** The fields that a mapping names, each with the type that its part needs. */
export function mappedFields(mapping: Mapping): Field[] {
  return messageParts.flatMap((part) => {
    const name = mapping[part];
    return name ? { name, type: parseType(partTypes[part]) } : [];
  });
}

export function fieldsFitting(part: MessagePart, fields: readonly Field[]): string[] {
  return fields.filter(({ type }) => printType(type) === partTypes[part]).map(({ name }) => name);
}

/** One fix for each of the first few bytes fields. */
function dataChoices(
  fields: readonly Field[],
  fixFor: (title: string, name: string) => QuickFix | undefined,
): (QuickFix | undefined)[] {
  return fieldsFitting('data', fields)
    .slice(0, 5)
    .map((name) => fixFor(`Send "${name}" as the data`, name));
}

/** The default mapping written out, as far as the schema has its fields, with another field as the data. */
function defaultMappingWith(data: string, fields: readonly Field[]): PlainObject {
  const kept = messageParts.filter((part) => part !== 'data' && fields.some(({ name }) => name === part));
  return block(...kept.map((part) => [part, word(part)] as const), ['data', word(data)]);
}

function readExplicit(explicit: Block, fields: readonly Field[]): Mapping {
  explicit.reportUnknown('error', ', which takes subject, id, headers and data');
  const mapping: Partial<Record<MessagePart, string>> = {};
  for (const part of messageParts) {
    const name = explicit.text(part);
    if (!isBlank(name)) mapping[part] = name;
  }
  if (mapping.data === undefined) {
    const message =
      'native_format_fields replaces the whole default mapping, so it needs data = the name of a bytes field.';
    const { findings, object } = explicit;
    const choices = dataChoices(fields, (title, name) =>
      findings.fixes.set(title, object, 'data', word(name)),
    );
    findings.errorWithChoices(explicit.rangeOf('data'), 'missing-data-mapping', message, choices);
  }
  return mapping;
}

/** Reads and checks which field feeds each part of a native message. */
export function readMapping(sink: Block, { fields, isWhole }: InputSchema, hasFallback: boolean): Mapping {
  const { findings } = sink;
  const explicit = sink.block('native_format_fields');
  const mapping = explicit ? readExplicit(explicit, fields) : defaultMapping;
  if (!hasFallback && mapping.subject === undefined) {
    findings.error(
      explicit?.at ?? sink.at,
      'missing-subject',
      'The sink needs a subject option, or a subject in native_format_fields.',
    );
  }

  for (const part of messageParts) {
    const name = mapping[part];
    if (name === undefined) continue;
    const written = explicit?.value(part);
    const at = written ?? sink.rangeOf('format');
    const field = fields.find((candidate) => candidate.name === name);
    if (field && printType(field.type) !== partTypes[part]) {
      findings.error(
        at,
        'wrong-field-type',
        `The ${part} field "${name}" is ${printType(field.type)}, but must be ${partTypes[part]}.`,
      );
    }
    if (field || !isWhole) continue;

    const meant = nearestName(name, fieldsFitting(part, fields));
    const fix = written && findings.fixes.respell(written, name, meant);
    const absent = `The ${part} field "${name}" is not in the schema`;
    const advice =
      didYouMean(meant) || ` Name a ${partTypes[part]} field as ${part} in native_format_fields.`;
    if (part === 'data') {
      const choose = (title: string, data: string): QuickFix | undefined =>
        explicit
          ? findings.fixes.set(title, explicit.object, 'data', word(data))
          : findings.fixes.set(title, sink.object, mappingOption.name, defaultMappingWith(data, fields));
      findings.errorWithChoices(
        at,
        'unknown-field',
        `${absent}.${advice}`,
        fix ? [fix] : dataChoices(fields, choose),
      );
    } else if (part === 'subject' && !hasFallback)
      findings.error(at, 'unknown-field', `${absent}, and there is no subject option.${advice}`, fix);
    else if (written)
      findings.warning(
        at,
        'unknown-field',
        `${absent}, so SeaTunnel skips this mapping.${didYouMean(meant)}`,
        fix,
      );
  }
  return mapping;
}
