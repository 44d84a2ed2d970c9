import type { Diagnostic } from '../text/diagnostic';
import { Drafter } from './resolve/drafter';
import { Findings } from './findings';
import { Growth, LimitError } from './limits';
import { parse } from './syntax/parse';
import { resolve } from './resolve/resolve';
import { checkSections } from './resolve/sections';
import type { Surroundings } from './surroundings';
import type { Tree } from './syntax/tree';
import type { ConfigObject } from './value';
import { VariableLog } from './resolve/variables';
import type { VariableUse } from './resolve/variables';

export interface ReadConfig {
  /** Undefined when there is an error. */
  readonly config: ConfigObject | undefined;
  readonly diagnostics: Diagnostic[];
  readonly tree: Tree;
  /** Empty while the text has a syntax error. */
  readonly variables: readonly VariableUse[];
  readonly substitutedKeys: ReadonlySet<string>;
}

/**
 * Parses and resolves a job's text. Like SeaTunnel's parser it leaves quoted text alone, so `"${name:default}"` is
 * still as written: `fillQuotedVariables` is the separate step that loading a job applies next.
 */
export function readConfig(text: string, surroundings: Surroundings): ReadConfig {
  const { tree, diagnostics } = parse(text, surroundings.syntax);
  const findings = new Findings();
  const variables = new VariableLog(surroundings.variables);
  let config: ConfigObject | undefined;
  for (const diagnostic of diagnostics) findings.add(diagnostic);
  try {
    if (!findings.hasError) {
      const reading = { surroundings, findings, variables, growth: new Growth() };
      checkSections(tree, findings);
      config = resolve(new Drafter(tree, reading).root(), reading);
    }
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    findings.add(error.diagnostic);
  }
  return {
    config: findings.hasError ? undefined : config,
    diagnostics: findings.all,
    tree,
    variables: variables.uses,
    substitutedKeys: variables.substitutedKeys,
  };
}
