import { formatEdits } from '../../../shared/hocon/format';
import { completionsAt } from '../../../shared/language/completion';
import { foldsOf, type Fold } from '../../../shared/language/folding';
import { hoverAt } from '../../../shared/language/hover';
import { printType } from '../../../shared/schema/type-text';
import type { EditorEdit, EditorPosition } from '../../../shared/view/editor-text';
import type { CompletionsView, HoverView } from '../../../shared/view/language';
import { lastGoodAnalysis, latestAnalysis } from './analyse';

export function completions(position: EditorPosition): CompletionsView {
  const { loaded, lines } = latestAnalysis();
  const known = lastGoodAnalysis()?.job.sources.flatMap(({ fields }) => fields) ?? [];
  const elsewhere = known.map(({ name, type }) => ({ name, type: printType(type) }));
  const found = completionsAt(loaded.tree, lines.offsetAt(position), elsewhere);
  return { range: lines.rangeOf(found), items: found.items };
}

export function hover(position: EditorPosition): HoverView | undefined {
  const { loaded, lines } = latestAnalysis();
  const found = hoverAt(loaded.tree, lines.offsetAt(position));
  return found && { range: lines.rangeOf(found), markdown: found.markdown };
}

export function folds(): Fold[] {
  const { loaded, lines } = latestAnalysis();
  return foldsOf(loaded.tree, (offset) => lines.positionAt(offset).lineNumber);
}

/** Undefined while the text has a syntax error. */
export function formatting(): EditorEdit[] | undefined {
  const { loaded, lines } = latestAnalysis();
  return formatEdits(loaded.tree.text, loaded.tree.syntax)?.map((edit) => lines.editOf(edit));
}
