import { Command } from 'commander';
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FailureError, failureOf } from '../../shared/run/failure';
import { inert } from '../../shared/text/inert';
import { installation } from '../installation';
import { printStatus, results } from '../print/terminal';

function writeExamples(folder: string): void {
  const examples = join(installation, 'examples');
  const names = readdirSync(examples, { recursive: true, encoding: 'utf8' });
  for (const name of names.filter((entry) => statSync(join(examples, entry)).isFile()).sort()) {
    const [from, to] = [join(examples, name), join(folder, name)];
    try {
      if (!existsSync(to)) cpSync(from, to);
      if (readFileSync(to).equals(readFileSync(from))) results.line(inert(to));
      else printStatus(`${to} is kept as it is: it differs from the example.`);
    } catch (error) {
      throw new FailureError({
        code: 'file-unwritable',
        message: `${to} cannot be written: ${failureOf(error).message}.`,
        next: 'Name a folder that you can write to.',
      });
    }
  }
  printStatus(`Try: sinkbench run ${join(folder, 'native-mode.conf')} --sandbox`);
}

export const command = new Command('examples')
  .description('Write the example jobs to a folder. No file is overwritten.')
  .argument('<folder>', 'Created if need be.')
  .action(writeExamples);
