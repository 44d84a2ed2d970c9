import { monaco } from '../job/monaco';

const syntaxColours = {
  light: {
    comment: '646e7f',
    type: '6b3fc0',
    key: '1f4fc4',
    string: '136f3e',
    number: 'a1460a',
    variable: 'b0247a',
  },
  dark: {
    comment: '939eaf',
    type: 'c2a5fb',
    key: '8fb4ff',
    string: '8fd6a8',
    number: 'f2b27a',
    variable: 'f597cb',
  },
};

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** Monaco takes only full hex colours, and the build shortens those of the style sheet. */
function token(name: string): string {
  const colour = getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  return colour.length === 4 ? colour.replace(/\w/g, '$&$&') : colour;
}

function applyTheme(): void {
  const colours = prefersDark.matches ? syntaxColours.dark : syntaxColours.light;
  const rules = {
    ...colours,
    '': token('--text'),
    keyword: colours.number,
    delimiter: token('--text-soft'),
    // The base themes colour these for YAML by their full names.
    'string.yaml': colours.string,
    'type.yaml': colours.key,
    'string.escape': colours.variable,
  };
  monaco.editor.defineTheme('sinkbench', {
    base: prefersDark.matches ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(rules).map(([name, foreground]) => ({ token: name, foreground })),
    colors: {
      'editor.background': token('--surface'),
      'editor.foreground': token('--text'),
      'editorLineNumber.foreground': token('--text-faint'),
      'editorLineNumber.dimmedForeground': token('--text-faint'),
      'editorLineNumber.activeForeground': token('--text'),
      'editorIndentGuide.background1': token('--line'),
      'editorIndentGuide.activeBackground1': token('--line-strong'),
      'editorWidget.background': token('--surface-raised'),
      'editorWidget.border': token('--line-strong'),
      'editorSuggestWidget.selectedBackground': token('--accent-wash'),
      'editorSuggestWidget.selectedForeground': token('--text'),
      'editorSuggestWidget.selectedIconForeground': token('--accent'),
      'editorSuggestWidget.highlightForeground': token('--accent'),
      'editorSuggestWidget.focusHighlightForeground': token('--accent'),
      'list.activeSelectionBackground': token('--accent-wash'),
      'list.activeSelectionForeground': token('--text'),
      'scrollbarSlider.background': `${token('--line-strong')}99`,
      'input.background': token('--surface'),
      'input.border': token('--line-strong'),
      'textLink.foreground': token('--accent'),
      // Monaco colours brackets by depth whatever the model's options say.
      ...Object.fromEntries(
        [1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, token('--text-soft')]),
      ),
      'editorBracketHighlight.unexpectedBracket.foreground': token('--bad'),
      'editorOverviewRuler.errorForeground': token('--bad'),
      'editorHoverWidget.foreground': token('--text'),
      'editorError.foreground': token('--bad'),
      'editorWarning.foreground': token('--caution'),
      focusBorder: token('--accent'),
    },
  });
  monaco.editor.setTheme('sinkbench');
}

export function followSystemTheme(): void {
  applyTheme();
  prefersDark.addEventListener('change', applyTheme);
}
