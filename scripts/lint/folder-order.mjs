import { dirname, join, relative, resolve, sep } from 'node:path';

/**
 * The subfolder of `parent` that holds `path`. Undefined for a file outside it, or directly in it.
 * @param {string} parent
 * @param {string} path
 */
function subfolderOf(parent, path) {
  const [first, ...rest] = relative(parent, path).split(sep);
  return first === '..' || rest.length === 0 ? undefined : first;
}

/**
 * An ESLint rule that keeps imports between sibling folders running one way.
 * @param {string} root
 * @param {Record<string, string>} subfolders
 * @returns {import('eslint').Rule.RuleModule}
 */
export function folderOrder(root, subfolders) {
  return {
    create(context) {
      /** @param {{ source?: import('estree').Expression | null }} statement */
      function check({ source }) {
        if (source?.type !== 'Literal' || typeof source.value !== 'string' || !source.value.startsWith('.'))
          return;
        const imported = resolve(dirname(context.filename), source.value);
        for (const [parent, names] of Object.entries(subfolders)) {
          const [from, to] = [context.filename, imported].map((path) =>
            subfolderOf(join(root, parent), path),
          );
          if (!from || !to || from === to) continue;
          const order = names.split(/\s+/);
          if (order.includes(to) && order.indexOf(to) < order.indexOf(from)) continue;
          const message = `${parent}/${from} may not import ${parent}/${to}. See the order in eslint.config.js.`;
          context.report({ node: source, message });
        }
      }
      return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
    },
  };
}
