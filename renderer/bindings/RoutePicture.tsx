import {
  ArrowRightLeft,
  Building2,
  CircleX,
  Database,
  Ear,
  Ellipsis,
  EyeOff,
  Send,
  Server,
  Workflow,
} from 'lucide-react';
import { type ReactElement, useMemo, useCallback, useState, type ReactNode } from 'react';
import type { BindingSummary } from '../../shared/streams/binding';
import type { RouteMap, RoutePath } from '../../shared/streams/route-map';
import { figure } from '../../shared/text/figures';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { useSelection } from '../job/selection';
import { usePreview } from '../message/use-preview';
import { layOutRoutes } from './route-layout';
import './route-picture.css';

const icons = {
  subject: Send,
  mapping: ArrowRightLeft,
  import: Building2,
  server: Server,
  stream: Database,
  subscriber: Ear,
  consumer: Workflow,
  'dead-end': CircleX,
  unseen: EyeOff,
  more: Ellipsis,
};

interface Props {
  readonly summary: BindingSummary;
  /** Shows the subject at this place of the table, with its explanation. */
  readonly onExplain: (subject: number) => void;
}

function Picture({ map, onExplain }: { map: RouteMap } & Pick<Props, 'onExplain'>): ReactElement {
  const { width, height, boxes, curves } = useMemo(() => layOutRoutes(map), [map]);
  const subject = usePreview(useSelection().sinkRow)?.message?.subject;
  const progress = useMainState(({ run }) => run?.progress);
  const { acked, path } =
    useRequest(
      useCallback(() => {
        // The counts are asked for again as a run goes on.
        void [map, progress];
        return main.routeState(subject);
      }, [map, subject, progress]),
    ) ?? {};
  const [pointed, setPointed] = useState<string>();
  const passes =
    (id: string | undefined) =>
    ({ edges }: RoutePath): boolean =>
      edges.some((at) => map.edges[at]?.from === id || map.edges[at]?.to === id);
  const lit = new Set(
    (pointed === undefined
      ? map.paths.filter((_, at) => at === path)
      : map.paths.filter(passes(pointed))
    ).flatMap(({ edges }) => edges),
  );
  const litNodes = new Set(map.edges.flatMap(({ from, to }, at) => (lit.has(at) ? [from, to] : [])));
  const sumOn = (edge: number, countOf: (each: RoutePath, at: number) => number): number =>
    map.paths.reduce((sum, each, at) => sum + (each.edges.includes(edge) ? countOf(each, at) : 0), 0);
  const edges = map.edges.map(({ to, isInferred }, at) => {
    const end = map.nodes.find(({ id }) => id === to)?.kind;
    const rows = figure(sumOn(at, (each) => each.rows));
    const label =
      acked && !isInferred && end !== 'subscriber'
        ? `${figure(sumOn(at, (_, place) => acked[place] ?? 0))}/${rows}`
        : rows;
    return {
      ...curves[at],
      label,
      marks: { 'data-lit': lit.has(at) || undefined, 'data-inferred': isInferred, 'data-end': end },
    };
  });
  return (
    <div className="scrolls route-picture" role="group" aria-label="Routes">
      <div style={{ width, height, zoom: `clamp(0.8, tan(atan2(100cqw, ${width + 16}px)), 1.35)` }}>
        <svg width={width} height={height} aria-hidden>
          {edges.map(({ d, marks }, at) => (
            <path key={at} d={d} {...marks} />
          ))}
          {edges.map(({ x, y, label, marks }, at) => (
            <text key={at} x={x} y={y} {...marks}>
              {label}
            </text>
          ))}
        </svg>
        {map.nodes.map(({ id, kind, label, detail }) => {
          const Icon = icons[kind];
          return (
            <button
              key={id}
              style={boxes.get(id)}
              title={[label, detail].filter(Boolean).join('\n')}
              data-kind={kind}
              data-lit={litNodes.has(id) || undefined}
              onPointerEnter={() => setPointed(id)}
              onPointerLeave={() => setPointed(undefined)}
              onFocus={() => setPointed(id)}
              onBlur={() => setPointed(undefined)}
              onClick={() => onExplain(map.paths.find(passes(id))?.subject ?? 0)}
            >
              <Icon aria-hidden />
              <strong className="clipped">{label}</strong>
              {detail && <small className="clipped">{detail}</small>}
            </button>
          );
        })}
      </div>
      <p className="soft">
        Numbers are rows{acked && ', as acked/planned'}. A dashed line follows from settings, and no ack
        confirms it.
      </p>
    </div>
  );
}

/** Where the job's subjects go: through mappings and imports into streams, and on to their copies and consumers. */
export function RoutePicture({ summary, onExplain }: Props): ReactNode {
  const map = useRequest(useCallback(() => summary && main.routeMap(), [summary]));
  return map && map.nodes.length > 0 && <Picture map={map} onExplain={onExplain} />;
}
