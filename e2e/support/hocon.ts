import fc from 'fast-check';
import { readConfig } from '../../shared/hocon/read';
import { configToJson } from '../../shared/hocon/to-json';
import { isError } from '../../shared/text/diagnostic';

export function surroundings({ files = {}, variables = {}, environment = {}, syntax = 'hocon' } = {}) {
  return {
    syntax,
    variables: new Map(Object.entries(variables)),
    environment,
    readInclude: (name) => (Object.hasOwn(files, name) ? { path: name, text: files[name] } : undefined),
  };
}

/** The resolved config as JSON text, in key order. Throws the first error. */
export function jsonOf(text, options) {
  const { config, diagnostics } = readConfig(text, surroundings(options));
  if (!config) throw new Error(`${diagnostics.find(isError).message}\n${text}`);
  return configToJson(config);
}

const separators = {
  hocon: [
    ', ',
    ',',
    ' , ',
    '\n  ',
    ',\n  ',
    ' # beside\n  ',
    ', // beside, [\n  ',
    '\n\n  # above }\n  ',
    '\n  , ',
  ],
  json: [', ', ',', ',\n  ', '\n  , ', ',\n\n\t'],
};
const openings = { hocon: ['', ' ', '\n  ', ' # opens\n  ', '\n  # above\n  '], json: ['', ' ', '\n  '] };
const closings = {
  hocon: ['', ' ', '\n', ',', ',\n', ' # last\n', ', # last\n # below\n'],
  json: ['', ' ', '\n'],
};

/** Joins written entries in one of the many ways people do: mixed commas, comments and line ends. */
export function untidy(syntax) {
  const picks = (choices) => fc.constantFrom(...choices[syntax]);
  return fc
    .tuple(picks(openings), fc.array(picks(separators), { minLength: 1, maxLength: 3 }), picks(closings))
    .map(([opening, between, closing]) => (entries) => {
      const joined = entries.map((entry, index) => (index ? between[index % between.length] : '') + entry);
      return opening + joined.join('') + (entries.length > 0 ? closing : closing.replace(',', ''));
    });
}

export const awkwardText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.constantFrom(
    '',
    'true',
    'null',
    '007',
    '1e3',
    'a b',
    'a//b',
    '#',
    'a->b',
    'include',
    '__proto__',
    '"""',
    '\\',
  ),
);

export const plainValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, false),
    awkwardText,
    awkwardText.map((text) => ({ kind: 'word', text })),
    fc
      .bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })
      .map((number) => ({ kind: 'number', text: String(number) })),
    fc.record({
      kind: fc.constant('list'),
      items: fc.array(tie('value'), { maxLength: 3 }),
      block: fc.boolean(),
    }),
    fc.record({
      kind: fc.constant('object'),
      entries: fc.uniqueArray(fc.tuple(awkwardText, tie('value')), {
        selector: ([name]) => name,
        maxLength: 3,
      }),
      block: fc.boolean(),
    }),
  ),
})).value;

/** What `configToJson` should give once the value is written and read again. */
export function jsonOfPlain(value) {
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  if (value.kind === 'list') return `[${value.items.map(jsonOfPlain)}]`;
  if (value.kind !== 'object') return value.kind === 'word' ? JSON.stringify(value.text) : value.text;
  return `{${value.entries.map(([name, member]) => `${JSON.stringify(name)}:${jsonOfPlain(member)}`)}}`;
}
