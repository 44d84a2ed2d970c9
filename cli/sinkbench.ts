#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../package.json';
import { credentialRanges } from '../shared/job/secrets/secret-text';
import type { Failure } from '../shared/run/failure';
import { inert } from '../shared/text/inert';
import { exitCodes, raiseExitCode } from './exit-code';
import { refuseMisplacedUrl } from './misplaced-url';
import { notes, printFailure, results } from './print/terminal';
import { reportFailure } from './report-failure';

/** Each is loaded only when it is asked for, so that a short command starts quickly. */
const commands: Record<string, () => Promise<{ command: Command }>> = {
  config: () => import('./commands/config'),
  check: () => import('./commands/check'),
  plan: () => import('./commands/plan'),
  bindings: () => import('./commands/bindings'),
  run: () => import('./commands/run'),
  read: () => import('./commands/read'),
  export: () => import('./commands/export'),
  bridge: () => import('./commands/bridge'),
  open: () => import('./commands/open'),
  examples: () => import('./commands/examples'),
};

/** A mistyped `--name=value` is quoted back, and its value may be a secret. */
function printUsageError(text: string): void {
  const withoutValues = text.replace(/('--?[\w-]+)=[^]*'/, "$1'");
  const shown =
    withoutValues.includes('@') || credentialRanges(withoutValues).length > 0
      ? withoutValues.replace(/'[^]*'/, '(not shown)')
      : withoutValues;
  notes.write(shown.split('\n').map(inert).join('\n'));
}

const program = new Command('sinkbench')
  .description(`${description}.`)
  .version(version)
  .configureOutput({ outputError: printUsageError })
  .showHelpAfterError('Add --help to see the usage.')
  .hook('preAction', (_program, command) => refuseMisplacedUrl(command))
  .exitOverride();

const named = Object.entries(commands).filter(([name]) => name === process.argv[2]);
for (const [, load] of named.length > 0 ? named : Object.entries(commands)) {
  program.addCommand((await load()).command.copyInheritedSettings(program));
}

try {
  await program.parseAsync();
} catch (error) {
  const [command] = program.commands;
  const flags = command?.opts() ?? {};
  let failure: Failure | undefined;
  if (!(error instanceof CommanderError)) failure = reportFailure(error, flags);
  else if (error.exitCode !== 0) {
    raiseExitCode(exitCodes.invalid);
    failure = { code: 'usage', message: 'The arguments are wrong.', next: 'Add --help to see the usage.' };
  }
  if (failure && flags.report)
    await (await import('./reports')).failReports(failure, command?.args ?? [], flags);
}

await results.drained();
// A reader that has seen enough, as `head` does, is no fault. Only a command that it cut short says so.
const outputFailure = results.closed.reason as Failure | undefined;
if (outputFailure?.code === 'disk-full') {
  printFailure(outputFailure);
  raiseExitCode(exitCodes.failed);
}
