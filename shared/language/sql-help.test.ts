import { expect, test } from 'vitest';
import { jobText, loadText } from '../../e2e/support/jobs';
import { completionsAt } from './completion';
import { hoverAt } from './hover';

/** Loads a job with these transforms, in which `|` marks the cursor. */
function at(transforms: string) {
  const marked = jobText({
    fields: 'region = string, where = int',
    rows: [],
    source: 'plugin_output = s',
    sink: 'plugin_input = z, subject = a',
    rest: `transform { ${transforms} }`,
  });
  const { tree, job } = loadText(marked.replace('|', ''));
  const offset = marked.indexOf('|');
  return { items: completionsAt(tree, offset, job).items, hover: hoverAt(tree, offset, job)?.markdown };
}

const sql = (query: string) => `Sql { plugin_input = s, plugin_output = z, query = "${query}" }`;

test('a query completes the columns of its input, and functions', () => {
  const snippets = at(sql('select reg| from s')).items.map(({ snippet }) => snippet);
  expect(snippets).toEqual(expect.arrayContaining(['region', '`where`', 'REGEXP_REPLACE($0)', 'CAST($0)']));
});

test('hover explains a function and a column of a query', () => {
  expect(at(sql('select up|per(region) from s')).hover).toContain('In upper case');
  expect(at(sql('select upper(reg|ion) from s')).hover).toBe('**region** · string');
});

test('a transform completes the columns that the one before it gives', () => {
  const first = 'Sql { plugin_input = s, plugin_output = y, query = "select region as area from s" }';
  const { items } = at(`${first}\nFilter { plugin_input = y, plugin_output = z, include_fields = [|] }`);
  expect(items.map(({ label }) => label)).toEqual(['area']);
});
