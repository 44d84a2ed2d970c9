import type { Failure } from '../run/failure';

/** Why a column cannot have this name. */
export function columnNameFault(name: string, taken: readonly string[]): Failure | undefined {
  const next = 'Choose another name.';
  if (taken.includes(name))
    return { code: 'column-exists', message: `There is already a column "${name}".`, next };
  if (name !== '' && !/:|->/.test(name)) return undefined;
  const message = 'SeaTunnel cannot load a column whose name is empty or holds ":" or "->".';
  return { code: 'bad-column-name', message, next };
}

export function unusedName(stem: string, taken: readonly string[]): string {
  let number = taken.length + 1;
  while (taken.includes(`${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}
