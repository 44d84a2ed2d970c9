import type { Completion } from '../../shared/language/completion';
import { main } from '../ipc/requests';
import { hoconLanguage } from '../job/hocon-language';
import { analysisOfShownText } from '../job/model';
import { monaco, yamlLanguage } from '../job/monaco';

const { CompletionItemKind, CompletionItemInsertTextRule, CompletionTriggerKind, FoldingRangeKind } =
  monaco.languages;

const icons: Readonly<Record<Completion['kind'], monaco.languages.CompletionItemKind>> = {
  section: CompletionItemKind.Module,
  function: CompletionItemKind.Function,
  plugin: CompletionItemKind.Class,
  option: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  type: CompletionItemKind.TypeParameter,
  field: CompletionItemKind.Field,
};

const suggestAgain = { id: 'editor.action.triggerSuggest', title: 'Suggest' };

const completion: monaco.languages.CompletionItemProvider = {
  triggerCharacters: [' ', '"'],
  async provideCompletionItems(model, { lineNumber, column }, { triggerKind }) {
    const before = model.getValueInRange(new monaco.Range(lineNumber, column - 3, lineNumber, column));
    const startsValue = /[=:] ?[ "]$/.test(before);
    if (triggerKind === CompletionTriggerKind.TriggerCharacter && !startsValue) return { suggestions: [] };
    const line = model.getLineContent(lineNumber);
    const { range, items } = await main.completions({ lineNumber, column });
    const quote = line[range.startColumn - 1] === '"' ? '"' : '';
    const suggestions = items.map(({ label, kind, snippet, detail, documentation, leadsOn }, index) => ({
      label: { label, description: detail },
      kind: icons[kind],
      documentation: documentation === undefined ? undefined : { value: documentation },
      insertText: snippet,
      insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet,
      filterText: quote + label + quote,
      sortText: String(index).padStart(6, '0'),
      range,
      command: leadsOn ? suggestAgain : undefined,
    }));
    return { suggestions };
  },
};

const hover: monaco.languages.HoverProvider = {
  async provideHover(_model, { lineNumber, column }) {
    const found = await main.hover({ lineNumber, column });
    return found && { range: found.range, contents: [{ value: found.markdown }] };
  },
};

const folding: monaco.languages.FoldingRangeProvider = {
  async provideFoldingRanges(_model, _context, token) {
    if (!(await analysisOfShownText(token))) return undefined;
    return (await main.folds()).map(({ firstLine, lastLine, isComment }) => ({
      start: firstLine,
      end: lastLine,
      kind: isComment ? FoldingRangeKind.Comment : undefined,
    }));
  },
};

const quickFixes: monaco.languages.CodeActionProvider = {
  async provideCodeActions(model, asked, _context, token) {
    const problems = (await analysisOfShownText(token))?.problems ?? [];
    const actions = problems
      .filter(
        ({ range }) =>
          range.startLineNumber <= asked.endLineNumber && range.endLineNumber >= asked.startLineNumber,
      )
      .flatMap(({ fixes }) => fixes)
      .map(({ title, edits }) => ({
        title,
        kind: 'quickfix',
        edit: {
          edits: edits.map((textEdit) => ({
            resource: model.uri,
            versionId: model.getVersionId(),
            textEdit,
          })),
        },
      }));
    return { actions, dispose: () => undefined };
  },
};

/** Connects the editor to the job thread, which knows the job. */
export function offerAssistance(): void {
  monaco.languages.registerCompletionItemProvider(hoconLanguage, completion);
  monaco.languages.registerHoverProvider(hoconLanguage, hover);
  monaco.languages.registerFoldingRangeProvider(hoconLanguage, folding);
  monaco.languages.registerCodeActionProvider([hoconLanguage, yamlLanguage], quickFixes, {
    providedCodeActionKinds: ['quickfix'],
  });
  // Monaco's own key for a quick fix stops a run here.
  monaco.editor.addKeybindingRules([
    { keybinding: monaco.KeyMod.CtrlCmd | monaco.KeyCode.Period, command: '-editor.action.quickFix' },
    {
      keybinding: monaco.KeyMod.Alt | monaco.KeyCode.Enter,
      command: 'editor.action.quickFix',
      when: 'textInputFocus',
    },
  ]);
}
