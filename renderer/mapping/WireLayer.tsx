import { useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import type { Wire } from './wires';

interface Drawn {
  readonly wire: Wire;
  readonly path: string;
  readonly end: { readonly x: number; readonly y: number };
}

/** Finds the outlets and parts that lie beside the layer, by their data attributes. */
function draw(layer: Element, wires: readonly Wire[]): Drawn[] {
  const origin = layer.getBoundingClientRect();
  const boxes = new Map<string | undefined, DOMRect>();
  for (const end of layer.parentElement?.querySelectorAll<HTMLElement>('[data-end]') ?? []) {
    boxes.set(end.dataset.end, end.getBoundingClientRect());
  }
  return wires.flatMap((wire) => {
    const [from, to] = [boxes.get(wire.from), boxes.get(wire.to)];
    if (!from || !to) return [];
    const [x1, y1] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
    const end = { x: to.left - origin.left, y: to.top + to.height / 2 - origin.top };
    const middle = (x1 + end.x) / 2;
    return { wire, end, path: `M${x1},${y1} C${middle},${y1} ${middle},${end.y} ${end.x},${end.y}` };
  });
}

const layerOrder: readonly Wire['state'][] = ['idle', 'live', 'broken'];

/** The curves from outlets to parts. A new `row` sets the values flowing again. */
export function WireLayer({ wires, row }: { wires: readonly Wire[]; row: number | undefined }): ReactElement {
  const layer = useRef<SVGSVGElement>(null);
  const [drawn, setDrawn] = useState<readonly Drawn[]>([]);

  useLayoutEffect(() => {
    const svg = layer.current;
    if (!svg) return;
    const redraw = (): void => setDrawn(draw(svg, wires));
    const sizes = new ResizeObserver(redraw);
    for (const sibling of svg.parentElement?.children ?? []) sizes.observe(sibling);
    // The parts stay in view while a long schema scrolls past them.
    const scroller = svg.closest('.scrolls');
    scroller?.addEventListener('scroll', redraw);
    return () => {
      sizes.disconnect();
      scroller?.removeEventListener('scroll', redraw);
    };
  }, [wires]);

  return (
    <svg ref={layer} className="wires" aria-hidden>
      {drawn
        .toSorted((a, b) => layerOrder.indexOf(a.wire.state) - layerOrder.indexOf(b.wire.state))
        .map(({ wire: { from, to, state }, path, end }) => (
          <g key={`${from} ${to}`} data-wire={`${from} ${to}`} data-state={state}>
            <path d={path} />
            {state === 'live' && <path key={row} d={path} className="wire-flow" />}
            <circle cx={end.x} cy={end.y} r={4} />
          </g>
        ))}
    </svg>
  );
}
