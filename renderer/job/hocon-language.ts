import { monaco } from './monaco';

export const hoconLanguage = 'hocon';

// Unquoted text ends at these characters and at a comment, which may begin mid-word.
const word = /(?:[^\s$"{}[\]:=,+#`^?!@*&\\/]|\/(?!\/))+/.source;
const quoted = /"(?:[^"\\]|\\.)*"/.source;
const wordEnd = /(?=\s*(?:$|[,\]}#]|\/\/))/.source;

monaco.languages.register({ id: hoconLanguage });

monaco.languages.setLanguageConfiguration(hoconLanguage, {
  comments: { lineComment: '#' },
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
  autoClosingPairs: [
    { open: '{', close: '}', notIn: ['comment'] },
    { open: '[', close: ']', notIn: ['string', 'comment'] },
    { open: '"', close: '"', notIn: ['string', 'comment'] },
  ],
  wordPattern: /[\w.-]+/,
});

monaco.languages.setMonarchTokensProvider(hoconLanguage, {
  tokenizer: {
    root: [
      [/(?:#|\/\/).*/, 'comment'],
      [/"""/, 'string', '@rawString'],
      [/\$\{[^}]*\}?/, 'variable'],
      [new RegExp(`(?:${word}|${quoted})(?=\\s*\\{)`), 'type'],
      [new RegExp(`(?:${word}|${quoted})(?=\\s*(?:\\+?=|:))`), 'key'],
      [/"/, 'string', '@string'],
      [new RegExp(`(?:true|false|null)${wordEnd}|include(?=\\s+\\S)`), 'keyword'],
      [new RegExp(`-?\\d+(?:\\.\\d*)?(?:[eE][+-]?\\d+)?${wordEnd}`), 'number'],
      [new RegExp(word), ''],
      [/[{}[\]=:,+]/, 'delimiter'],
    ],
    string: [
      // A quoted string cannot span lines, so an unclosed one colours only its own.
      [/^/, '', '@pop'],
      [/\$\{[^}"]*\}/, 'variable'],
      [/\\./, 'string.escape'],
      [/"/, 'string', '@pop'],
      [/[^"\\$]+|./, 'string'],
    ],
    rawString: [
      [/"{3,}/, 'string', '@pop'],
      [/[^"]+|"/, 'string'],
    ],
  },
});
