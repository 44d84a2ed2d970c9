import { counted, figure } from '../text/figures';
import { addTo } from '../text/lists';
import type { SubjectBinding, NearPattern } from './binding';
import { type RouteStep, endsBranch, type Hop } from './route';

// The picture of where a job's subjects go. Subjects that go the same way are one path, so its size does not follow theirs.

export interface RouteNode {
  readonly id: string;
  readonly kind:
    | 'subject'
    | 'mapping'
    | 'import'
    | 'server'
    | 'stream'
    | 'subscriber'
    | 'consumer'
    | 'dead-end'
    | 'unseen'
    | 'more';
  readonly label: string;
  readonly detail?: string;
}

export interface RouteEdge {
  readonly from: string;
  readonly to: string;
  /** It follows from settings, and no ack confirms it. */
  readonly isInferred?: boolean;
}

export interface RoutePath {
  readonly rows: number;
  /** Places in `edges`. */
  readonly edges: readonly number[];
  /** The place of its first subject in the table. */
  readonly subject: number;
}

export interface RouteMap {
  readonly nodes: readonly RouteNode[];
  readonly edges: readonly RouteEdge[];
  readonly paths: readonly RoutePath[];
}

/** Up to this many subjects are drawn one by one. */
const mostSingle = 8;
const mostPaths = 16;
const mostHops = 12;

/** A pattern that covers all these subjects, with wildcards where they differ. */
function patternOf(subjects: readonly string[]): string {
  let common = subjects[0]?.split('.') ?? [];
  for (const subject of subjects) {
    const tokens = subject.split('.');
    const shorter = Math.min(tokens.length, common.length);
    const isOpen = tokens.length !== common.length || common.at(-1) === '>';
    common = common
      .slice(0, shorter)
      .map((token, at) => (isOpen && at === shorter - 1 ? '>' : token === tokens[at] ? token : '*'));
  }
  return common.join('.');
}

/** The same for subjects that go the same way. */
function wayOf(binding: SubjectBinding): string {
  const steps = binding.route?.map((step) =>
    step.step === 'import' ? step.account : step.step === 'stream' ? step.stream : step.step,
  );
  const end = binding.status === 'bound' ? [binding.stream, binding.pattern] : binding.subject.split('.', 1);
  return JSON.stringify([binding.status, end, steps, binding.onward]);
}

function stepNode(id: string, step: RouteStep, subjects: readonly string[]): RouteNode {
  if (step.step === 'mapping') return { id, kind: 'mapping', label: patternOf(subjects), detail: 'mapping' };
  if (step.step === 'import')
    return { id, kind: 'import', label: patternOf(subjects), detail: `account ${step.account}` };
  if (step.step === 'server')
    return { id: `server ${step.name}`, kind: 'server', label: step.name, detail: step.link };
  if (step.step === 'stream')
    return { id: `stream ${step.stream}`, kind: 'stream', label: step.stream, detail: 'stream' };
  return {
    id: `subscriber ${step.subject}`,
    kind: 'subscriber',
    label: step.subject,
    detail: 'plain subscriber',
  };
}

function hopNode({ from, kind, to }: Hop): RouteNode {
  if (kind === 'unseen') return { id: `unseen ${from} ${to}`, kind, label: 'Out of sight', detail: to };
  return kind === 'consumer'
    ? { id: `consumer ${from} ${to}`, kind, label: to, detail: 'consumer' }
    : {
        id: `stream ${to}`,
        kind: 'stream',
        label: to,
        detail: { mirror: 'mirror', source: 'sourced', republish: 'republished' }[kind],
      };
}

function endNode(id: string, binding: SubjectBinding, nearest: NearPattern | undefined): RouteNode {
  if (binding.status === 'unknown')
    return { id, kind: 'unseen', label: 'Out of sight', detail: binding.reason };
  if (binding.status === 'denied')
    return { id, kind: 'dead-end', label: 'Denied', detail: 'this user may not publish it' };
  return {
    id,
    kind: 'dead-end',
    label: 'No stream',
    detail: nearest && `nearest: ${nearest.pattern} of ${nearest.stream}`,
  };
}

class Drawing {
  readonly nodes = new Map<string, RouteNode>();
  readonly edges: RouteEdge[] = [];

  /** Returns the edge's place. */
  link(from: string, node: RouteNode, isInferred?: boolean): number {
    if (!this.nodes.has(node.id)) this.nodes.set(node.id, node);
    const at = this.edges.findIndex((edge) => edge.from === from && edge.to === node.id);
    return at >= 0 ? at : this.edges.push({ from, to: node.id, isInferred }) - 1;
  }

  start(id: string, group: readonly SubjectBinding[]): void {
    const detail = group.length > 1 ? counted(group.length, 'subject') : undefined;
    this.nodes.set(id, {
      id,
      kind: 'subject',
      label: patternOf(group.map(({ subject }) => subject)),
      detail,
    });
  }

  path(
    id: string,
    first: SubjectBinding,
    group: readonly SubjectBinding[],
    nearest: NearPattern | undefined,
  ): number[] {
    const steps =
      first.route ?? (first.status === 'bound' ? [{ step: 'stream', stream: first.stream } as const] : []);
    const edges: number[] = [];
    let from = id;
    for (const [at, step] of steps.entries()) {
      // Which node of a cluster leads a stream changes all the time, and says nothing about the binding.
      if (step.step === 'server' && step.link === 'route') continue;
      const subjects = group
        .map(({ route }) => route?.[at])
        .flatMap((each) => (each && 'to' in each ? each.to : []));
      const node = stepNode(`${id} step ${at}`, step, subjects);
      edges.push(this.link(from, node));
      if (!endsBranch(step)) from = node.id;
    }
    if (first.status !== 'bound') edges.push(this.link(from, endNode(`${id} end`, first, nearest)));
    const hops = first.onward ?? [];
    for (const hop of hops.slice(0, mostHops))
      edges.push(this.link(`stream ${hop.from}`, hopNode(hop), true));
    const more = hops[mostHops];
    if (more)
      edges.push(
        this.link(
          `stream ${more.from}`,
          {
            id: `${id} more`,
            kind: 'more',
            label: `${figure(hops.length - mostHops)} more`,
            detail: 'streams and consumers',
          },
          true,
        ),
      );
    return edges;
  }
}

/** `subjects` has the faults first, so those are the last to be folded away. `pathOf` gives each subject's place in `paths`. */
export function routeMapOf(
  subjects: readonly SubjectBinding[],
  nearestOf: (binding: SubjectBinding) => NearPattern | undefined,
): { map: RouteMap; pathOf: Map<string, number> } {
  const ways = new Map<string, SubjectBinding[]>();
  for (const binding of subjects) {
    const way =
      subjects.length > mostSingle ? wayOf(binding) : JSON.stringify([binding.sink, binding.subject]);
    addTo(ways, way, binding);
  }
  const all = [...ways.values()];
  const rest = all.length > mostPaths ? all.splice(mostPaths - 1) : [];
  const folded = (['unbound', 'denied', 'unknown', 'bound'] as const)
    .map((status) => rest.flat().filter((each) => each.status === status))
    .filter((group) => group.length > 0);
  const drawing = new Drawing();
  const pathOf = new Map<string, number>();
  const paths = [...all, ...folded].flatMap((group, at): RoutePath[] => {
    const [first] = group;
    if (!first) return [];
    const id = `path ${at}`;
    for (const { subject } of group) pathOf.set(subject, at);
    drawing.start(id, group);
    const streams = new Set(group.map((each) => each.status === 'bound' && each.stream)).size;
    const foldedEnd: RouteNode =
      first.status === 'bound'
        ? { id: `${id} end`, kind: 'more', label: counted(streams, 'more stream'), detail: 'see the table' }
        : endNode(`${id} end`, first, undefined);
    const edges =
      at < all.length
        ? drawing.path(id, first, group, first.status === 'unbound' ? nearestOf(first) : undefined)
        : [drawing.link(id, foldedEnd)];
    return [
      { rows: group.reduce((sum, { rows }) => sum + rows, 0), edges, subject: subjects.indexOf(first) },
    ];
  });
  return { map: { nodes: [...drawing.nodes.values()], edges: drawing.edges, paths }, pathOf };
}
