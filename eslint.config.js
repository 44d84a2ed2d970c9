import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { folderOrder } from './scripts/lint/folder-order.mjs';

const banned = {
  node: { regex: '^node:', message: 'This code also runs without Node.' },
  electron: { regex: '^electron$', message: 'Only electron/app and the two entry files import electron.' },
  nats: { regex: '^nats(\\.ws)?(/|$)', message: 'Only electron/engine/nats imports a NATS client.' },
};

const folders = (...names) => ({
  regex: `^(\\.\\./)+(electron/)?(${names.join('|')})(/|$)`,
  message: 'Imports run one way: see docs/architecture.md.',
});

const layer = (files, ...patterns) => ({
  files,
  ignores: ['**/*.test.ts'],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

// The subfolders of each folder, lowest first. A subfolder may import only the ones before it.
const subfolders = {
  shared:
    'text run server-config hocon schema options message streams kinesis pipeline job language view edit grid ipc',
  'shared/hocon': 'syntax resolve write',
  'shared/job': 'catalogue secrets read check',
  'electron/engine':
    'system nats sources fixtures payloads ledger publisher streams kinesis checks reports job run',
  'electron/engine/fixtures': 'text formats cells local-file',
  'electron/app': 'ipc storage window threads connections open-jobs handlers shell',
  renderer: `ipc ui navigation job editor run target import message grid schema mapping present options records
    problems expectations history sidebar speed streams bindings acks manual shell`,
};

export default tseslint.config(
  { ignores: ['out', 'release', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{shared,electron,renderer,cli}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { layout: { rules: { 'folder-order': folderOrder(import.meta.dirname, subfolders) } } },
    rules: {
      'layout/folder-order': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  // Playwright reads a fixture's dependencies from its first parameter, which may be empty.
  { files: ['e2e/**'], rules: { 'no-empty-pattern': 'off' } },
  layer(['shared/**', 'renderer/**'], ...Object.values(banned), folders('electron', 'renderer', 'cli')),
  layer(['cli/**'], banned.electron, banned.nats, folders('app', 'renderer')),
  layer(['electron/**'], banned.nats, folders('renderer', 'cli')),
  layer(['electron/sandbox/**'], banned.electron, banned.nats, folders('app', 'engine', 'renderer', 'cli')),
  layer(['electron/engine/**'], banned.electron, banned.nats, folders('app', 'sandbox', 'renderer', 'cli')),
  layer(['electron/engine/nats/**'], banned.electron, folders('app', 'sandbox', 'renderer', 'cli')),
);
