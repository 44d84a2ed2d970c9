import type { Binding } from './binding';

interface Branch {
  readonly next: Map<string, Branch>;
  binding?: Binding;
}

/** Finds the pattern that takes a subject, in a time that does not grow with the number of patterns. */
export class PatternIndex {
  private readonly root: Branch = { next: new Map() };

  constructor(bindings: readonly Binding[]) {
    for (const binding of bindings) {
      let branch = this.root;
      for (const token of binding.pattern.split('.')) {
        const next = branch.next.get(token) ?? { next: new Map() };
        branch.next.set(token, next);
        branch = next;
      }
      branch.binding = binding;
    }
  }

  match(subject: string): Binding | undefined {
    const tokens = subject.split('.');
    const search = (branch: Branch | undefined, place: number): Binding | undefined => {
      const token = tokens[place];
      if (!branch || token === undefined) return branch?.binding;
      return (
        (token === '*' ? undefined : search(branch.next.get(token), place + 1)) ??
        search(branch.next.get('*'), place + 1) ??
        branch.next.get('>')?.binding
      );
    };
    return search(this.root, 0);
  }
}

/** Whether some subject matches both. The server lets no two streams have such patterns. */
export function overlap(one: string, other: string): boolean {
  const [left, right] = [one.split('.'), other.split('.')];
  for (let place = 0; place < Math.min(left.length, right.length); place++) {
    const [a, b] = [left[place], right[place]];
    if (a === '>' || b === '>') return true;
    if (a !== b && a !== '*' && b !== '*') return false;
  }
  return left.length === right.length;
}
