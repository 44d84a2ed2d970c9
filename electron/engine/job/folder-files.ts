import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const byName = new Intl.Collator('en', { numeric: true });

function byPath(one: string, other: string): number {
  const [names, otherNames] = [one.split(sep), other.split(sep)];
  const at = names.findIndex((name, index) => name !== otherNames[index]);
  return byName.compare(names[at] ?? '', otherNames[at] ?? '');
}

function leadsToFolder(link: string): boolean {
  try {
    return statSync(link).isDirectory();
  } catch {
    return false;
  }
}

const holds = (outer: string, inner: string): boolean => join(inner, sep).startsWith(join(outer, sep));

/**
 * The files in a folder and below it, in name order, without hidden ones and `node_modules`. Links to folders are
 * followed, except those that lead back up. Each folder is read once, under its own name if it is reached by that.
 */
export function filesUnder(root: string): string[] {
  const files: string[] = [];
  const links: string[] = [];
  const visited = new Set<string>();
  const visit = (folder: string): void => {
    const real = realpathSync.native(folder);
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const path = join(folder, entry.name);
      if (entry.isDirectory()) visit(path);
      else if (entry.isSymbolicLink()) (leadsToFolder(path) ? links : files).push(path);
      else if (entry.isFile()) files.push(path);
    }
  };
  visit(root);
  // The list grows as the folders behind links are read.
  for (const link of links) {
    const target = realpathSync.native(link);
    if (![root, dirname(link)].some((folder) => holds(target, realpathSync.native(folder)))) visit(link);
  }
  return files.sort(byPath);
}
