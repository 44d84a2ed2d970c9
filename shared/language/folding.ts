import { indentBefore } from '../hocon/syntax/layout';
import type { Tree, ValueNode } from '../hocon/syntax/tree';

/** Lines count from 1. The first stays in view when the rest are folded away. */
export interface Fold {
  readonly firstLine: number;
  readonly lastLine: number;
  readonly isComment: boolean;
}

/** The blocks, lists, long texts and runs of comment lines that span several lines. */
export function foldsOf({ text, root, comments }: Tree, lineAt: (offset: number) => number): Fold[] {
  const folds: Fold[] = [];

  function visit(node: ValueNode): void {
    const firstLine = lineAt(node.start);
    const endLine = lineAt(node.end);
    if (endLine === firstLine) return;
    if (node.kind === 'concatenation') return node.parts.forEach(visit);
    const brackets = 'brackets' in node ? node.brackets : undefined;
    // The line of the closing bracket stays in view: the next block may open on it.
    const lastLine = brackets === 'both' ? endLine - 1 : endLine;
    if (brackets !== 'none' && lastLine > firstLine) folds.push({ firstLine, lastLine, isComment: false });
    if (node.kind === 'list') node.items.forEach(visit);
    if (node.kind === 'object')
      for (const member of node.members) if (member.kind === 'field') visit(member.value);
  }

  visit(root);
  const commentLines = new Set(
    comments.filter(({ start }) => indentBefore(text, start) !== undefined).map(({ start }) => lineAt(start)),
  );
  for (const firstLine of commentLines) {
    if (commentLines.has(firstLine - 1)) continue;
    let lastLine = firstLine;
    while (commentLines.has(lastLine + 1)) lastLine++;
    if (lastLine > firstLine) folds.push({ firstLine, lastLine, isComment: true });
  }
  return folds;
}
