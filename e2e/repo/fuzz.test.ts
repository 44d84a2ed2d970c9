import { readdirSync, readFileSync } from 'node:fs';
import { createContext, Script } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddresses } from '../../electron/engine/nats/address';
import { formatEdits } from '../../shared/hocon/write/format';
import { configToJson } from '../../shared/hocon/to-json';
import { checkRows } from '../../shared/job/check/check-rows';
import { completionsAt } from '../../shared/language/completion';
import { hoverAt } from '../../shared/language/hover';
import { parseTemplate, TemplateError } from '../../shared/message/template';
import { FailureError } from '../../shared/run/failure';
import { BadType, parseType, printType } from '../../shared/schema/type-text';
import { applyEdits } from '../../shared/text/range';
import { jobText, loadText } from '../support/jobs';

// `npm run fuzz` sets these for a long run with a new seed.
const seed = Number(process.env.SINKBENCH_FUZZ_SEED ?? 6);
const numRuns = Number(process.env.SINKBENCH_FUZZ_RUNS ?? 200);

const context = createContext({});
const attempt = new Script('attempt()');

/** Only a script's timeout can interrupt a loop or a regular expression, so a hang fails with its input. */
function fuzz(inputs, check) {
  const property = fc.property(inputs, (input) => {
    context.attempt = () => check(input);
    attempt.runInContext(context, { timeout: 20_000 });
  });
  fc.assert(property, { seed, numRuns, interruptAfterTimeLimit: 3_600_000 });
}

/** Runs of a language's tokens, its samples with tokens spliced in, and now and then a short run many times over. */
function damaged(tokens, samples) {
  const token = fc.oneof(
    { weight: 20, arbitrary: fc.constantFrom(...tokens) },
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const soup = (maxLength) => fc.array(token, { maxLength, size: 'max' }).map((pieces) => pieces.join(''));
  const spliced = (insert) =>
    fc
      .tuple(
        fc.constantFrom(...samples),
        fc.array(fc.tuple(fc.nat(), fc.nat(6), insert), { minLength: 1, maxLength: 3 }),
      )
      .map(([sample, cuts]) =>
        cuts.reduce((text, [place, length, inserted]) => {
          const at = place % (text.length + 1);
          return text.slice(0, at) + inserted + text.slice(at + length);
        }, sample),
      );
  const flood = soup(3).map((piece) => piece.repeat(5000));
  return fc.oneof(
    { weight: 20, arbitrary: soup(20) },
    { weight: 40, arbitrary: spliced(soup(2)) },
    spliced(flood),
  );
}

function expectWithin(text, { start, end }) {
  expect(start >= 0 && start <= end && end <= text.length, `${start} to ${end} of ${text.length}`).toBe(true);
}

function loadLocated(text, syntax) {
  const loaded = loadText(text, { syntax, variables: { v: '[1,2]' } });
  const diagnostics = [...loaded.diagnostics, ...checkRows(loaded)];
  if (!loaded.config) expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(true);
  for (const diagnostic of diagnostics) {
    expectWithin(text, diagnostic);
    for (const edit of diagnostic.fixes?.flatMap(({ edits }) => edits) ?? []) expectWithin(text, edit);
  }
  return { ...loaded, errors: diagnostics.filter(({ severity }) => severity === 'error') };
}

/** Parses a value alone and, when that is refused, expects a job that holds it to be refused at a place. */
function expectVerdict(parse, Refusal, job) {
  try {
    parse();
  } catch (error) {
    expect(error).toBeInstanceOf(Refusal);
    if (job) expect(loadLocated(job, 'hocon').errors).not.toEqual([]);
  }
}

const filesIn = (folder, suffix, toFile = '') =>
  readdirSync(new URL(folder, import.meta.url))
    .filter((name) => name.endsWith(suffix))
    .map((name) => readFileSync(new URL(folder + name + toFile, import.meta.url), 'utf8'));

const hoconSamples = [
  ...filesIn('../conformance/hocon/', '', '/job.conf'),
  ...filesIn('../../examples/', '.conf'),
];
const hoconTokens = [
  ...'{}[]=:,"\\#$+-. \n\r\t\ufeff\ud800',
  ...[
    'a',
    'b',
    '1',
    '1e',
    'null',
    '"""',
    '//',
    '->',
    '+=',
    '${',
    '${a}',
    '${?b}',
    '${a->b}',
    '${v}',
    '"${v:',
    '://',
    '@',
  ],
  ...['a = ', 'b { ', 'include "f"', 'source { ', 'FakeSource { ', 'rows = [', 'password = ', '__proto__'],
];

test.each([
  ['hocon', hoconSamples],
  ['json', [configToJson(loadText(jobText()).config)]],
])('any %s text loads or is refused at a place, and the editor can work on it', (syntax, samples) => {
  fuzz(fc.tuple(damaged(hoconTokens, samples), fc.nat()), ([text, place]) => {
    const { tree, config } = loadLocated(text, syntax);
    const offset = place % (text.length + 1);
    expectWithin(text, completionsAt(tree, offset));
    expectWithin(text, hoverAt(tree, offset) ?? { start: 0, end: 0 });
    if (!config) return;
    const formatted = applyEdits(text, formatEdits(text, syntax));
    expect(configToJson(loadLocated(formatted, syntax).config)).toBe(configToJson(config));
  });
});

test('substitutions that refer to each other in any way resolve or are refused at a place', () => {
  const path = fc.constantFrom('a', 'b', 'c', 'a->b', 'a->c', 'b->a', 'a->b->c');
  const { fields } = fc.letrec((tie) => ({
    fields: fc
      .array(fc.tuple(path, fc.constantFrom(' = ', ' = ', ' = ', ' += '), tie('value')), { maxLength: 5 })
      .map((all) => all.map((field) => field.join('')).join('\n')),
    value: fc.array(tie('part'), { minLength: 1, maxLength: 2 }).map((parts) => parts.join(' ')),
    part: fc.oneof(
      { maxDepth: 3 },
      fc.tuple(fc.constantFrom('', '?', '?'), path).map(([optional, name]) => `\${${optional}${name}}`),
      fc.constantFrom('1', 'null'),
      tie('fields').map((inner) => `{ ${inner} }`),
      tie('value').map((inner) => `[${inner}]`),
    ),
  }));
  fuzz(fields, (text) => loadLocated(text, 'hocon'));
});

// A job would fill in `${`, and so hold another text than the one that was refused.
const quotedInJob = (text, job) => (text.includes('${') ? undefined : job(JSON.stringify(text)));

test('any type is read back from its own print, or refused', () => {
  const tokens = [...'<>(),{}= "9', 'map<', 'array<', 'decimal(', 'int', 'string', 'a = ', 'null'];
  const samples = ['map<string,array<int>>', 'decimal(10,2)', 'map<int,{a = bytes, b = {c = date}}>'];
  fuzz(damaged(tokens, samples), (text) => {
    const roundTrip = () => expect(parseType(printType(parseType(text)))).toEqual(parseType(text));
    expectVerdict(
      roundTrip,
      BadType,
      quotedInJob(text, (type) => jobText({ fields: `n = ${type}` })),
    );
  });
});

test('any template parses or is refused', () => {
  const tokens = [...'{}." \\4', '{{', '}}', '.n', 'hash ', 'partition ', 'row', '."a b"'];
  const samples = ['a.{{partition 4 .n}}.{{.n}}', '{{hash .n "x"}}-{{row}}'];
  fuzz(damaged(tokens, samples), (text) => {
    const job = quotedInJob(text, (template) => jobText({ rest: `bench { columns { c = ${template} } }` }));
    expectVerdict(() => parseTemplate(text, ['row', 'run']), TemplateError, job);
  });
});

test('any URL is read without its password, or refused', () => {
  const tokens = [...':/@,[]?#%. ', 'nats://', 'wss://', 'host', '::1', '4222', '%2C', '99999'];
  const samples = ['nats://me:pw@localhost:4222,tls://[::1]', 'wss://token@localhost/path?x=1'];
  fuzz(damaged(tokens, samples), (text) => {
    const parse = () => parseAddresses(text).forEach(({ url }) => expect(url).not.toContain('@'));
    expectVerdict(parse, FailureError);
    loadLocated(jobText({ sink: `subject = s, url = ${JSON.stringify(text)}` }), 'hocon');
  });
});
