import { extname, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { ValueNode } from '../../../../shared/hocon/syntax/tree';
import { type Range, type TextEdit, applyEdits } from '../../../../shared/text/range';
import { realPath, isAllowedPath } from '../../storage/allowed-paths';
import type { AnalysedJob } from './analysed-job';

/** The includes and the settings of a job that may name a file. */
function* fileNames(node: ValueNode): Iterable<{ readonly name: string; readonly range: Range }> {
  if (node.kind === 'list') for (const item of node.items) yield* fileNames(item);
  for (const member of node.kind === 'object' ? node.members : []) {
    if (member.kind === 'include') yield { name: member.name, range: member };
    else if (member.value.kind !== 'string') yield* fileNames(member.value);
    else if (['file', 'path'].includes(member.key.path.at(-1) ?? '') || extname(member.value.value) !== '')
      yield { name: member.value.value, range: member.value };
  }
}

/**
 * The job's text for saving it in another folder, with each file that it reads named so that it is found from there.
 * A job that was never saved names its files by full paths. Those in the new folder become relative, so that the
 * folder can be moved to another machine.
 */
export function movedText({ latest: { input, loaded } }: AnalysedJob, folder: string): string {
  if (loaded.kind === 'bridge') return input.text;
  const edits = [...fileNames(loaded.tree.root)].flatMap(({ name, range }): TextEdit[] => {
    const path = resolve(dirname(input.path ?? '.'), name);
    const isRead = ['', '.conf', '.json'].some((ending) => loaded.files.includes(realPath(path + ending)));
    const isToChange = isAbsolute(name)
      ? input.path === undefined && isAllowedPath([folder], path)
      : resolve(folder, name) !== path;
    if (!isRead || !isToChange) return [];
    const quoted = JSON.stringify(relative(folder, path).replaceAll(sep, '/') || '.');
    const written = input.text.slice(range.start, range.end);
    return [{ ...range, text: written.includes('"') ? written.replace(/"[^]*"/, () => quoted) : quoted }];
  });
  return applyEdits(
    input.text,
    edits.map(({ start, end, text }) => ({ start, end, text })),
  );
}
