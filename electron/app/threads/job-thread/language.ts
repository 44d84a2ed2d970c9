import { formatEdits } from '../../../../shared/hocon/write/format';
import type { Tree } from '../../../../shared/hocon/syntax/tree';
import { completionsAt } from '../../../../shared/language/completion';
import { foldsOf, type Fold } from '../../../../shared/language/folding';
import { hoverAt } from '../../../../shared/language/hover';
import type { EditorEdit, EditorPosition, EditorText } from '../../../../shared/view/editor-text';
import type { CompletionsView, HoverView } from '../../../../shared/view/language';
import type { AnalysedJob } from './analysed-job';

function hoconText(open: AnalysedJob): { tree: Tree; lines: EditorText } {
  const { loaded, lines } = open.latest;
  if (loaded.kind === 'bridge') throw new Error('The editor asks for help with HOCON only.');
  return { tree: loaded.tree, lines };
}

export function completions(open: AnalysedJob, position: EditorPosition): CompletionsView {
  const { tree, lines } = hoconText(open);
  const found = completionsAt(tree, lines.offsetAt(position), open.lastGood?.job);
  return { range: lines.rangeOf(found), items: found.items };
}

export function hover(open: AnalysedJob, position: EditorPosition): HoverView | undefined {
  const { tree, lines } = hoconText(open);
  const found = hoverAt(tree, lines.offsetAt(position), open.lastGood?.job);
  return found && { range: lines.rangeOf(found), markdown: found.markdown };
}

export function folds(open: AnalysedJob): Fold[] {
  const { tree, lines } = hoconText(open);
  return foldsOf(tree, (offset) => lines.positionAt(offset).lineNumber);
}

/** Undefined while the text has a syntax error. A bridge config is left as it is. */
export function formatting(open: AnalysedJob): EditorEdit[] | undefined {
  if (open.latest.loaded.kind === 'bridge') return [];
  const { tree, lines } = hoconText(open);
  return formatEdits(tree.text, tree.syntax)?.map((edit) => lines.editOf(edit));
}
