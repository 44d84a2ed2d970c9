import { inertJson } from '../../electron/engine/reports/json-lines';
import { fillQuotedVariables } from '../../shared/hocon/resolve/quoted-variables';
import { configToJson } from '../../shared/hocon/to-json';
import type { ConfigObject } from '../../shared/hocon/value';
import { optionAt } from '../../shared/job/catalogue/catalogue';
import { mapEntries } from '../../shared/hocon/map-config';
import { maskConfig } from '../../shared/job/secrets/secrets';
import { jobCommand, variablesOf, type JobFlags } from '../flags';
import { openJob, refuse } from '../job-argument';
import { results } from '../print/terminal';

/** Lays out the text itself, as parsing it would round long numbers and reorder keys that look like numbers. */
function indented(json: string): string {
  let depth = 0;
  const newLine = (change: number): string => `\n${'  '.repeat((depth += change))}`;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\}|\[\]|[{}[\],:]/g, (token) => {
    if (token === '{' || token === '[') return token + newLine(1);
    if (token === '}' || token === ']') return newLine(-1) + token;
    if (token === ',') return token + newLine(0);
    return token === ':' ? ': ' : token;
  });
}

/** Loading fills quoted variables in a job's sections only. Whoever gives one wants to see it wherever it is used. */
function withVariables(config: ConfigObject, variables: ReadonlyMap<string, string>): ConfigObject {
  const filled = variables.size > 0 ? fillQuotedVariables(config, variables).config : undefined;
  return mapEntries(config, (value, name) =>
    optionAt([name]) ? value : (filled?.entries.get(name)?.value ?? value),
  );
}

function printConfig(path: string, flags: JobFlags): void {
  const opened = openJob(path, flags);
  if (!opened.config) throw refuse(opened);
  const config = withVariables(opened.config, variablesOf(flags));
  const json = inertJson(configToJson(flags.showSecrets ? config : maskConfig(config, opened.secrets)));
  results.line(flags.json ? json : indented(json));
}

export const command = jobCommand('config', 'offline')
  .description('Print the resolved config as JSON, without validating the job.')
  .argument('<job>', 'A job file.')
  .option('--show-secrets', 'Leave passwords and tokens unmasked.')
  .action(printConfig);
