import { graphlib, layout } from '@dagrejs/dagre';
import type { RouteMap } from '../../shared/streams/route-map';
import { figure } from '../../shared/text/figures';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface RouteLayout {
  readonly width: number;
  readonly height: number;
  readonly boxes: ReadonlyMap<string, Box>;
  /** For each edge: its curve as an SVG path, and the middle of its label. */
  readonly curves: readonly { readonly d: string; readonly x: number; readonly y: number }[];
}

type Point = { x: number; y: number };

/** A smooth line that passes each point level. */
function curveThrough([first, ...rest]: readonly Point[]): string {
  const bends = rest.map(({ x, y }, at) => {
    const before = rest[at - 1] ?? first ?? { x, y };
    const middle = (before.x + x) / 2;
    return `C${middle},${before.y} ${middle},${y} ${x},${y}`;
  });
  return `M${first?.x},${first?.y} ${bends.join(' ')}`;
}

/** Lays the picture out from left to right. */
export function layOutRoutes({ nodes, edges, paths }: RouteMap): RouteLayout {
  const graph = new graphlib.Graph().setGraph({
    rankdir: 'LR',
    nodesep: 8,
    edgesep: 8,
    ranksep: 22,
    marginx: 10,
    marginy: 8,
  });
  for (const { id, kind, label, detail = '' } of nodes)
    graph.setNode(id, {
      width: Math.min(
        230,
        36 + Math.max((kind === 'stream' ? 9.4 : 7.4) * label.length, 6.1 * detail.length),
      ),
      height: 36,
    });
  // Long first lines put all the subjects in one column.
  const depthOf = (id: string, steps = 6): number =>
    Math.max(
      0,
      ...edges
        .filter(({ to, isInferred }) => to === id && !isInferred && steps > 0)
        .map(({ from }) => 1 + depthOf(from, steps - 1)),
    );
  const labelWidth = 6 + 13 * figure(paths.reduce((sum, { rows }) => sum + rows, 0)).length;
  for (const { from, to } of edges)
    graph.setEdge(from, to, {
      width: labelWidth,
      height: 14,
      labelpos: 'c',
      minlen: from.startsWith('path') ? Math.max(1, depthOf(to) - depthOf(from)) : 1,
    });
  layout(graph);
  const boxes = new Map(
    nodes.map(({ id }) => {
      const { x, y, width, height } = graph.node(id) as Point & Box;
      return [id, { left: x - width / 2, top: y - height / 2, width, height }];
    }),
  );
  const curves = edges.map(({ from, to }) => {
    const { points, x, y } = graph.edge(from, to) as Point & { points: Point[] };
    const [start, end] = [from, to].map((id) => graph.node(id) as Point & Box) as [Point & Box, Point & Box];
    return {
      x,
      y,
      d: curveThrough([
        { x: start.x + start.width / 2, y: start.y },
        ...points.slice(1, -1),
        { x: end.x - end.width / 2, y: end.y },
      ]),
    };
  });
  const { width = 0, height = 0 } = graph.graph() as Partial<Box>;
  return { width, height, boxes, curves };
}
