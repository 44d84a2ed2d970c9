import type { Findings } from '../hocon/findings';
import { didYouMean, nearestName } from '../text/spelling';
import { quoteShort, subjectFailure } from '../message/subject';
import { operandsOf, parseTemplate, TemplateError, type Template } from '../message/template';
import type { Failure } from '../run/failure';
import type { Range } from '../text/range';
import type { KinesisRecord } from './record';

/** What a template may name beside `.Data`. */
export const recordValues: Readonly<Record<string, (record: KinesisRecord) => string>> = {
  PartitionKey: ({ partitionKey }) => partitionKey,
  SequenceNumber: ({ sequenceNumber }) => sequenceNumber,
  ShardID: ({ shard }) => shard,
  StreamName: ({ stream }) => stream,
};

export function bridgeSubjectFailure(subject: string): Failure | undefined {
  const hasWildcard = /(^|\.)[*>](\.|$)/.test(subject);
  const message = `The subject ${quoteShort(subject)} holds a wildcard.`;
  return subjectFailure(subject) ?? (hasWildcard ? { code: 'bad-subject', message } : undefined);
}

interface Place {
  readonly use: 'subject' | 'dlq';
  readonly encoding: 'json' | 'bytes';
  /** The config's text. */
  readonly source: string;
}

const valueNames = ['Data', ...Object.keys(recordValues)];
const goName = /^[\p{L}_][\p{L}\p{N}_]*$/u;

/** Go's `{{-` and `-}}` take away the white space beside them. */
const withoutTrimMarks = (text: string): string =>
  text.replace(/\s*\{\{-\s/g, '{{').replace(/\s-\}\}\s*/g, '}}');

function checkAction(
  action: Exclude<Template[number], string>,
  at: Range,
  place: Place,
  findings: Findings,
): void {
  if (action.kind !== 'value') {
    findings.warning(
      at,
      'not-in-bridge',
      `Only Sinkbench has ${action.kind}. The bridge would refuse this template.`,
    );
  }
  for (const operand of operandsOf([action])) {
    if (operand.kind !== 'path') continue;
    const [name, ...inner] = operand.path;
    if (!valueNames.includes(name) || (name !== 'Data' && inner.length > 0)) {
      const advice = inner.length === 0 && didYouMean(nearestName(name, valueNames));
      const message = `A record has no .${operand.path.join('.')}.`;
      findings.error(at, 'unknown-field', message + (advice || ` Use .${valueNames.join(', .')}.`));
    } else if (name === 'Data' && place.encoding !== 'json') {
      findings.warning(
        at,
        'data-not-parsed',
        'Without encoding: json there is no .Data, so this fails for every record. The bridge would write <no value>.',
      );
    } else if (name === 'Data' && place.use === 'dlq') {
      findings.warning(
        at,
        'data-not-parsed',
        'A record that does not parse has no .Data, so it would stop the run. The bridge would write <no value>.',
      );
    } else if (!inner.every((step) => goName.test(step))) {
      findings.warning(
        at,
        'not-in-bridge',
        'The bridge takes only letters, digits and _ in a field name, and no digit first.',
      );
    }
  }
}

/** Parses a subject or dlq template, and places what is wrong with it in the config's text. */
export function readSubjectTemplate(
  written: Range & { text: string },
  place: Place,
  findings: Findings,
): Template {
  const rangeOf = (part: string): Range => {
    const offset = place.source.slice(written.start, written.end).indexOf(part);
    return offset < 0
      ? written
      : { start: written.start + offset, end: written.start + offset + part.length };
  };
  const text = withoutTrimMarks(written.text);
  try {
    const template = parseTemplate(text);
    for (const part of template) {
      if (typeof part !== 'string') checkAction(part, rangeOf(part.written), place, findings);
    }
    const failure = bridgeSubjectFailure(
      template.map((part) => (typeof part === 'string' ? part : 'x')).join(''),
    );
    if (failure)
      findings.error(written, failure.code, `No record can fill this template. ${failure.message}`);
    return template;
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    const part = text.slice(error.range?.start, error.range?.end);
    const isGo = /\||^\{\{\s*(if|else|with|range|index|printf?|or|and|len|slice|\$)/.test(part);
    const message = isGo
      ? `${part} needs Go's functions or control flow. Sinkbench fills in values only`
      : error.message;
    findings.error(rangeOf(part), error.code, `${message}.`);
    return [];
  }
}
