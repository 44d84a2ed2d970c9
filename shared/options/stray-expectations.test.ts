import { expect, test } from 'vitest';
import { errorsOf, jobText, loadText } from '../../e2e/support/jobs';

const errorsIn = (parts) => errorsOf(loadText(jobText(parts)).diagnostics);
const wanted = '{ stored = 9 }';

test.each([
  `expect ${wanted}`,
  `bench { window = 2 }, expect ${wanted}`,
  `bench { expect { failed = 0 } }, expect ${wanted}`,
  `expects ${wanted}`,
  `Expect ${wanted}`,
  `expect { rows = [{ row = 1, outcome = failed }] }`,
  'expect.stored = 9',
  'stored = 9',
  'bench.expect {}',
  `bench.expect ${wanted}`,
  'bench.expect.stored = 9',
  `"bench.expect" ${wanted}`,
  `bnech { expect ${wanted} }`,
  `Bench { expect ${wanted} }`,
  `test { expect ${wanted} }`,
  `env { expect ${wanted} }`,
  `env { bench { expect ${wanted} } }`,
  `transform { expect ${wanted} }`,
  'bench { expect.stored = 9 }',
  'bench { expect_stored = 9 }',
  'bench { stored = 9 }',
  'bench { stream = OTHER }',
  ...['expects', 'expected', 'expectations', 'except', 'exepct', 'EXPECT', 'assert'].map(
    (name) => `bench { ${name} ${wanted} }`,
  ),
  `bench { bench { expect ${wanted} } }`,
  `bench { sandbox { expect ${wanted} } }`,
  `bench { sandbox { streams { expect ${wanted} } } }`,
  `bench { sandbox { streams { A { subjects = [a], expect ${wanted} } } } }`,
  `bench { columns { expect ${wanted} } }`,
  'bench { rows = [{ row = 1, outcome = failed }] }',
  'bench { expect { storde = 9 } }',
  'bench { expect { stored = nine } }',
  'bench { expect { stored = null } }',
  'bench { expect { rows { row = 1, outcome = failed } } }',
  'bench { expect { rows = [{ row = 1, outcom = failed }] } }',
  'bench { expect { rows = [{ row = 1, outcome = faild }] } }',
  'bench { expect { rows = [failed] } }',
  `bench { expect = [${wanted}] }`,
  `bench = [{ expect ${wanted} }]`,
  'bench { expect {} }',
])('an expectation that would check nothing is an error: %s', (rest) => {
  expect(errorsIn({ rest })).not.toEqual([]);
});

test.each([
  { sink: `subject = a, expect ${wanted}` },
  { sink: `subject = a, bench { expect ${wanted} }` },
  { sink: `subject = a }\n  bench { expect ${wanted}` },
  { source: `expect ${wanted}` },
])('an expectation among the plugins is an error that says where it goes: %j', (parts) => {
  expect(errorsIn(parts).join()).toContain('expectations go in bench { expect { ... } }');
});

test.each([
  `expect ${wanted}, bench { expect = \${expect} }`,
  'stored = 1, bench { expect { stored = ${stored} } }',
  `strict ${wanted}, lax { failed = 0 }, bench { expect = \${lax} }`,
  'expected_host = localhost',
  'bench { windw = 2 }',
  'env { job.name = expect }',
])('a key with another use is no error: %s', (rest) => {
  expect(errorsIn({ rest })).toEqual([]);
});
