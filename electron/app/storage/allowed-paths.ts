import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';

export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** Whether `path` is one of the chosen files, or lies in a chosen folder and not under a hidden name. */
export function isAllowedPath(chosen: readonly string[], path: string): boolean {
  const real = realPath(path);
  return chosen.some((place) => {
    const inner = relative(realPath(place), real);
    return !isAbsolute(inner) && !inner.split(sep).some((name) => name.startsWith('.'));
  });
}
