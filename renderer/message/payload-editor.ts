// The composer's one Monaco editor. It is made on first use, and each payload only borrows it.
import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { UnfitPayload } from '../../shared/message/payload-codec';
import { indentedJson } from '../../shared/message/payload-text';
import { editorLooks, monaco } from '../job/monaco';

const jsonLanguage = 'json-payload';
monaco.languages.register({ id: jsonLanguage });
monaco.languages.setLanguageConfiguration(jsonLanguage, {
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
});
monaco.languages.setMonarchTokensProvider(jsonLanguage, {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'key'],
      [/"(?:[^"\\]|\\.)*"?/, 'string'],
      [/true|false|null/, 'keyword'],
      [/-?\d[\d.eE+-]*/, 'number'],
      [/[{}[\]:,]/, 'delimiter'],
    ],
  },
});

export const payloadElement = document.createElement('div');
payloadElement.className = 'payload-editor';

let made: monaco.editor.IStandaloneCodeEditor | undefined;

export function payloadEditor(): monaco.editor.IStandaloneCodeEditor {
  return (made ??= monaco.editor.create(payloadElement, {
    ...editorLooks,
    ariaLabel: 'Payload',
    lineNumbers: 'off',
    folding: false,
    lineDecorationsWidth: 8,
    padding: { top: 4, bottom: 4 },
    wordWrap: 'on',
    quickSuggestions: false,
    autoClosingBrackets: 'never',
    autoSurround: 'never',
    tabFocusMode: true,
    scrollbar: { ...editorLooks.scrollbar, alwaysConsumeMouseWheel: false },
  }));
}

export interface PayloadFault {
  readonly message: string;
  readonly offset: number;
  readonly length: number;
}

export function syntaxFault(json: string): PayloadFault | undefined {
  const errors: ParseError[] = [];
  parseTree(json, errors, { disallowComments: true });
  const [first] = errors;
  const words =
    first &&
    printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
  return first && { ...first, message: `This is not valid JSON: ${words}.` };
}

/** It lies on the field with its key, or for a missing field at the start of the nearest value that is there. */
export function schemaFault(json: string, { path, failure }: UnfitPayload): PayloadFault {
  let node = parseTree(json);
  for (const key of path) {
    const inner: Node | undefined =
      node && findNodeAtLocation(node, [node.type === 'array' ? Number(key) : key]);
    if (!inner) return { message: failure.message, offset: node?.offset ?? 0, length: 1 };
    node = inner;
  }
  const { offset = 0, length = 1 } = (node?.parent?.type === 'property' ? node.parent : node) ?? {};
  return { message: failure.message, offset, length };
}

export function showInEditor(text: string, isJson: boolean, fault: PayloadFault | undefined): void {
  const model = payloadEditor().getModel();
  if (!model) return;
  if (model.getValue(monaco.editor.EndOfLinePreference.LF) !== text) model.setValue(text);
  monaco.editor.setModelLanguage(model, isJson ? jsonLanguage : 'plaintext');
  const markers = [fault ?? []].flat().map(({ message, offset, length }) => ({
    ...monaco.Range.fromPositions(model.getPositionAt(offset), model.getPositionAt(offset + length)),
    message,
    severity: monaco.MarkerSeverity.Error,
  }));
  monaco.editor.setModelMarkers(model, 'payload', markers);
}

export const payloadHasFocus = (): boolean => made?.hasTextFocus() ?? false;

/** Lays the payload out over lines, as typing that is not committed yet. */
export function formatPayload(): void {
  const editor = payloadEditor();
  const [text, range] = [indentedJson(editor.getValue()), editor.getModel()?.getFullModelRange()];
  editor.focus();
  if (text !== undefined && range) editor.executeEdits('format', [{ range, text }]);
}
