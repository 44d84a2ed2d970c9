import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commands, shortcutOf } from '../../shared/view/commands';
import { builtCommand, checkout, inFolderWith, sinkbench, startProgram } from '../support/command';
import { jobText } from '../support/jobs';

const read = (page: string) => readFileSync(join(checkout, page), 'utf8');
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);
const prose = (page: string) => read(page).replace(/^```.*?^```/gms, '');

const topics = readdirSync(join(checkout, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const pages = ['README.md', ...topics];

/** The job that a snippet of a `bench` block alone is added to. Row 4 repeats an id, and row 5 is no order. */
const orders = jobText({
  fields: `subject = string, id = string, data = bytes, order_id = int, version = int,
    customer = string, address = { country = string }, placed = date`,
  rows: [
    ['orders.eu.created', 1],
    ['orders.us.created', 2],
    ['orders.eu.paid', 3],
    ['orders.eu.paid', 3],
    ['refunds.eu', 4],
  ].map(([subject, id]) => JSON.stringify([subject, `m-${id}`, 'aGk=', id, 1, 'c-7', ['DE'], '2031-04-03'])),
  sink: 'format = native',
});

const ordersCsv = 'subject,id,data,placed\norders.eu.created,m-1,hello there,03/04/2031\n';

const snippets = pages.flatMap((page) =>
  found(read(page), /^```hocon\n(.*?)^```/gms).map((text, place) => ({ page, number: place + 1, text })),
);

test.each(snippets)('job snippet $number of $page passes on the sandbox', async ({ text }) => {
  const job = /^source\b/m.test(text) ? text : orders + text;
  const { code, stderr, lines } = await sinkbench(
    ['run', 'job.conf', '--sandbox', '--json'],
    inFolderWith({ 'job.conf': job, 'orders.csv': ordersCsv }),
  );
  expect(code, stderr).toBe(0);
  expect(stderr).not.toContain('unknown-option');
  expect(lines('summary')[0].stored).toBeGreaterThan(0);
});

const walkthroughs = pages.filter((page) => read(page).includes('```console'));
const plainLines = (text: string) => text.split('\n').map((line) => line.trim().replace(/ +/g, ' '));

test.each(walkthroughs)('the commands of %s print what it shows', async (page) => {
  const files = [...read(page).matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)].map(([, name, text]) => [name, text]);
  const shown = found(read(page), /^```console\n(.*?)\n```/gms).flatMap(plainLines);
  const typed = shown.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
  const script = ['exec 2>&1', 'sinkbench() { "$NODE" "$COMMAND" "$@"; }', ...typed].join('\n');
  const { stdout } = await startProgram('bash', ['-c', script], {
    ...inFolderWith(Object.fromEntries(files)),
    env: { NODE: process.execPath, COMMAND: builtCommand },
  }).ended;

  // The manual leaves out lines, and the timings at the ends of lines.
  const awaited = shown.filter((line) => !line.startsWith('$ '));
  expect(awaited).not.toEqual([]);
  for (const line of plainLines(stdout)) if (awaited.length && line.startsWith(awaited[0])) awaited.shift();
  expect(awaited, stdout).toEqual([]);
});

const anchorsOf = (page: string) =>
  found(prose(page), /^#+ (.*)$/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  found(prose(page), /(?:\]\(|src="|srcset=")([^)"]+)/g).filter((link) => !link.startsWith('https:'));

test.each(pages)('the links, pictures and source paths of %s exist', (page) => {
  const broken = linksOf(page).filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(checkout, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  const paths = found(
    read(page),
    /[` ]((?:cli|e2e|electron|examples|renderer|scripts|shared)\/[\w./-]*)[` ]/g,
  );
  expect([...broken, ...paths.filter((path) => !existsSync(join(checkout, path)))]).toEqual([]);
});

test('the README lists every page', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(topics));
});

test('every shortcut belongs to one command, and is in the manual', () => {
  const shortcuts = Object.keys(commands).flatMap((id) => shortcutOf(id)?.replace('CmdOrCtrl', 'Ctrl') ?? []);
  expect(shortcuts).toEqual([...new Set(shortcuts)]);
  const manual = read('docs/window.md') + read('docs/editing.md');
  expect(shortcuts.filter((keys) => !manual.includes(keys))).toEqual([]);
});
