import { isError } from '../../text/diagnostic';
import { lineAt, type Range } from '../../text/range';
import type { Findings } from '../findings';
import type { Growth } from '../limits';
import { parse } from '../syntax/parse';
import type { IncludedFile, Surroundings } from '../surroundings';
import type { IncludeNode, Tree } from '../syntax/tree';

/** What reading any file counts as, so that tiny files which include each other twice reach the limit soon. */
const costOfReading = 16_384;

export interface IncludeSite {
  /** The include in the job's own text that led here. */
  readonly at: Range;
  /** The included files that are being read, outermost first. */
  readonly chain: readonly string[];
}

export interface Reading {
  readonly surroundings: Surroundings;
  readonly findings: Findings;
  readonly growth: Growth;
}

function findFile(
  name: string,
  { chain }: IncludeSite,
  { readInclude }: Surroundings,
): IncludedFile | undefined {
  const candidates = /\.(conf|json)$/.test(name) ? [name] : [`${name}.conf`, `${name}.json`, name];
  for (const candidate of candidates) {
    const file = readInclude(candidate, chain.at(-1));
    if (file) return file;
  }
  return undefined;
}

/** Reads and parses an included file. When there is none to use, the findings say why. */
export function readIncluded(
  { name, required }: IncludeNode,
  site: IncludeSite,
  { surroundings, findings, growth }: Reading,
): { readonly path: string; readonly tree: Tree } | undefined {
  const quoted = JSON.stringify(name);
  growth.add(costOfReading, site.at);
  let file: IncludedFile | undefined;
  try {
    file = findFile(name, site, surroundings);
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    findings.error(site.at, 'include-unreadable', `The included file ${quoted} cannot be read. ${reason}`);
    return undefined;
  }
  if (!file) {
    const effect = required ? 'is required, but does not exist' : 'does not exist, so it is ignored';
    const message = `The included file ${quoted} ${effect}. Correct its path, or remove the include.`;
    findings[required ? 'error' : 'warning'](site.at, 'include-missing', message);
    return undefined;
  }
  if (site.chain.includes(file.path)) {
    findings.error(
      site.at,
      'include-cycle',
      `${quoted} includes itself in a cycle. Remove one of the includes.`,
    );
    return undefined;
  }
  growth.add(file.text.length, site.at);
  const { tree, diagnostics } = parse(file.text, file.path.endsWith('.json') ? 'json' : 'hocon');
  const fault = diagnostics.find(isError);
  if (!fault) return { path: file.path, tree };
  const line = lineAt(file.text, fault.start);
  findings.error(site.at, fault.code, `In ${quoted}, line ${line}: ${fault.message}`);
  return undefined;
}
