import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { utf8 } from '../schema/java-text';
import type { Range } from '../text/range';
import { quoteShort } from './subject';

export type Operand =
  | { readonly kind: 'path'; readonly path: readonly [string, ...string[]] }
  | { readonly kind: 'text'; readonly text: string }
  /** A field as JSON, or with an empty path the whole row. */
  | { readonly kind: 'json'; readonly path: readonly string[] }
  /** A word that the template's user defines, such as `row`. */
  | { readonly kind: 'word'; readonly word: string };

type Action =
  | { readonly kind: 'value'; readonly operand: Operand }
  | { readonly kind: 'hash'; readonly operands: readonly Operand[] }
  | { readonly kind: 'partition'; readonly count: number; readonly operands: readonly Operand[] };

/** Text with `{{ }}` in it, parsed. It only looks values up: nothing in it is ever run as code. */
export type Template = readonly (string | (Action & { readonly written: string }))[];

/** A template that does not parse, or that cannot be filled for one row or record. */
export class TemplateError extends Error {
  constructor(
    readonly code: 'bad-template' | 'missing-template-value' | 'unsafe-subject-value',
    message: string,
    /** Within the template's text. */
    readonly range?: Range,
  ) {
    super(message);
  }
}

const quoted = String.raw`"(?:[^"\\]|\\["\\])*"`;
const step = String.raw`\.(?:[\p{L}\p{N}_-]+|${quoted})`;
// An unclosed quote takes the rest, or each later quote would scan to the end again.
const tokenPattern = new RegExp(String.raw`(?:${quoted}|[^\s"])+|"[^]*`, 'gu');
const pathPattern = new RegExp(`^(?:${step})+$`, 'u');
const stepPattern = new RegExp(step, 'gu');
const quotedPattern = new RegExp(`^${quoted}$`);

const unquote = (text: string): string =>
  text.startsWith('"') ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text;

function parseAction(source: string, words: readonly string[], refuse: (why: string) => never): Action {
  const operand = (token: string): Operand => {
    if (words.includes(token) && token !== 'json') return { kind: 'word', word: token };
    if (quotedPattern.test(token) || /^\d+$/.test(token)) return { kind: 'text', text: unquote(token) };
    if (!pathPattern.test(token)) {
      refuse(
        `has the unknown word ${token}. Write a field as .name, or use ${['partition', 'hash', ...words].join(', ')}`,
      );
    }
    const [first = '', ...rest] = (token.match(stepPattern) ?? []).map((name) => unquote(name.slice(1)));
    return { kind: 'path', path: [first, ...rest] };
  };
  const [head, ...rest] = source.match(tokenPattern) ?? [];
  if (head === undefined) refuse('is empty');
  if (head === 'json' && words.includes(head)) {
    const of = rest.length === 1 && rest[0] !== '.' ? operand(rest[0] ?? '') : undefined;
    if (rest.join() !== '.' && of?.kind !== 'path')
      refuse('needs the row or one field, as {{json .}} or {{json .address}}');
    return { kind: 'value', operand: { kind: 'json', path: of?.kind === 'path' ? of.path : [] } };
  }
  if (head === 'hash') {
    return rest.length > 0
      ? { kind: 'hash', operands: rest.map(operand) }
      : refuse('needs something to hash, as {{hash .id}}');
  }
  if (head === 'partition') {
    const [count = '', ...keys] = rest;
    if (!/^[1-9]\d{0,8}$/.test(count) || keys.length === 0)
      refuse('needs a count above 0 and a key, as {{partition 4 .customer}}');
    return { kind: 'partition', count: Number(count), operands: keys.map(operand) };
  }
  const only = operand(head);
  return rest.length === 0
    ? { kind: 'value', operand: only }
    : refuse('holds more than one value. Give each its own {{ }}');
}

/** Parses a template in which `words` have a value beside the field paths, or throws `TemplateError`. */
export function parseTemplate(text: string, words: readonly string[] = []): Template {
  const parts: Template[number][] = [];
  let at = 0;
  for (let start = text.indexOf('{{'); start >= 0; start = text.indexOf('{{', at)) {
    const close = text.indexOf('}}', start + 2);
    const end = close < 0 ? text.length : close + 2;
    const written = text.slice(start, end);
    const refuse = (why: string): never => {
      throw new TemplateError('bad-template', `${written} ${why}`, { start, end });
    };
    if (close < 0) refuse('is not closed with }}');
    parts.push(text.slice(at, start), { ...parseAction(written.slice(2, -2), words, refuse), written });
    at = end;
  }
  return [...parts, text.slice(at)].filter((part) => part !== '');
}

/** The template's text with a field renamed wherever a path starts at it. */
export function renameInTemplate(text: string, field: string, to: string): string {
  const renamed = /^[\p{L}\p{N}_-]+$/u.test(to) ? `.${to}` : `."${to.replace(/["\\]/g, '\\$&')}"`;
  const renameToken = (token: string): string => {
    const first = pathPattern.test(token) ? token.match(stepPattern)?.[0] : undefined;
    return first && unquote(first.slice(1)) === field ? renamed + token.slice(first.length) : token;
  };
  return text.replace(/(?<=\{\{).*?(?=\}\})/gs, (action) => action.replace(tokenPattern, renameToken));
}

export function operandsOf(template: Template): Operand[] {
  return template.flatMap((part) =>
    typeof part === 'string' ? [] : part.kind === 'value' ? part.operand : part.operands,
  );
}

/** The partition that the NATS server's own `partition()` mapping gives a key: 32-bit FNV-1a, modulo the count. */
function partitionOf(key: string, count: number): number {
  let hash = 0x811c9dc5;
  for (const byte of utf8(key)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0) % count;
}

/** The lower-case hex SHA-256 of the values, joined with `|`. */
export function hashOf(values: readonly string[]): string {
  return bytesToHex(sha256(utf8(values.join('|'))));
}

function subjectFault(value: string): string | undefined {
  if (value === '') return 'would leave a gap in';
  if (value.includes('.')) return 'would add a token to';
  if (/[*>]/.test(value)) return 'would add a wildcard to';
  return /[ \t\r\n]/.test(value) ? 'would add white space to' : undefined;
}

/** Gives an operand's text for one row or record, or undefined when it has none. */
export type Lookup<Input> = (input: Input) => string | undefined;

/**
 * Makes the function that fills a template, or throws `TemplateError`. `lookUp` is asked once for each path and word.
 * In a subject, a value must stay within its token, unless it `isChecked` already.
 */
export function compileTemplate<Input>(
  template: Template,
  lookUp: (operand: Exclude<Operand, { kind: 'text' }>) => Lookup<Input>,
  use: 'subject' | 'text',
  isChecked?: (operand: Operand) => boolean,
): (input: Input) => string {
  const required = (operand: Operand): ((input: Input) => string) => {
    if (operand.kind === 'text') return () => operand.text;
    const read = lookUp(operand);
    const name = operand.kind === 'word' ? operand.word : `.${operand.path.join('.')}`;
    return (input) => {
      const value = read(input);
      if (value === undefined)
        throw new TemplateError('missing-template-value', `${name} is null or missing`);
      return value;
    };
  };
  const fillers = template.map((part): ((input: Input) => string) => {
    if (typeof part === 'string') return () => part;
    if (part.kind !== 'value') {
      const reads = part.operands.map(required);
      if (part.kind === 'hash') return (input) => hashOf(reads.map((read) => read(input)));
      return (input) => String(partitionOf(reads.map((read) => read(input)).join(''), part.count));
    }
    const read = required(part.operand);
    if (use === 'text' || part.operand.kind === 'text' || isChecked?.(part.operand)) return read;
    return (input) => {
      const value = read(input);
      const fault = subjectFault(value);
      if (fault)
        throw new TemplateError(
          'unsafe-subject-value',
          `${part.written} is ${quoteShort(value)}, which ${fault} the subject`,
        );
      return value;
    };
  });
  return (input) => {
    let text = '';
    for (const fill of fillers) text += fill(input);
    return text;
  };
}
