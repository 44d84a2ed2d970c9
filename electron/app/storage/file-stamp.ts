import { statSync } from 'node:fs';

/** A text that changes whenever the file or folder is written, replaced or removed. */
export function stampOf(path: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return 'missing';
  }
}
