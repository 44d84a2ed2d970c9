import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const root = join(import.meta.dirname, '../..');
const read = (path: string) => readFileSync(join(root, path), 'utf8');

function nodesOf(path: string) {
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node) => {
    nodes.push(node);
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest, true));
  return nodes;
}

function textsOf(node: ts.Node | undefined): string[] {
  if (node && ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf);
  return node && ts.isStringLiteral(node) && /^[a-z][a-z\d-]+$/.test(node.text) ? [node.text] : [];
}

/** Each text that is given to a property, a variable or a parameter named `code`. */
function codesInSource() {
  const nodes = ['shared', 'electron', 'cli']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((path) => `${folder}/${path}`),
    )
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .flatMap(nodesOf);
  const named = nodes.filter((node) => (node as ts.NamedDeclaration).name?.getText() === 'code');
  const takers = named.filter(ts.isParameter).map((parameter) => {
    const { parent } = parameter;
    const name = (parent.name ?? (parent.parent as ts.NamedDeclaration).name)?.getText();
    return { name, position: parent.parameters.indexOf(parameter) };
  });
  const passed = nodes.filter(ts.isCallOrNewExpression).flatMap((call) => {
    const callee = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call.expression;
    if (!ts.isIdentifier(callee)) return [];
    return takers
      .filter(({ name }) => name === callee.text)
      .map(({ position }) => call.arguments?.[position]);
  });
  const assigned = named.map((node) => (node as ts.PropertyAssignment).initializer);
  // Functions are matched by name alone, so a namesake may bring in an ordinary word.
  return new Set([
    ...assigned.flatMap(textsOf),
    ...passed.flatMap(textsOf).filter((text) => text.includes('-')),
  ]);
}

test('the manual lists every error code of the source', () => {
  const codes = codesInSource();
  const manual = read('docs/errors.md');
  expect([...codes]).toEqual(expect.arrayContaining(['no-stream', 'unknown-option', 'bad-template']));
  expect([...codes].filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});
