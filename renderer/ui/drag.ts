import type { PointerEvent as PointerDown } from 'react';

export interface Point {
  readonly x: number;
  readonly y: number;
}

interface Drag {
  /** Called on each frame once the pointer has left the place where it went down. */
  readonly over: (point: Point) => void;
  /** `dropped` is false after a mere click, and after Escape. */
  readonly end?: (dropped: boolean) => void;
  /** Scrolls while the pointer is beyond its edge. The point is then the nearest one inside. */
  readonly scroller?: Element | null;
}

const slackPixels = 4;
const edgePixels = 14;

function pulledInside(scroller: Element, { x, y }: Point): Point {
  const { left, right, top, bottom } = scroller.getBoundingClientRect();
  const inside = {
    x: Math.max(left + edgePixels, Math.min(x, right - edgePixels)),
    y: Math.max(top + edgePixels, Math.min(y, bottom - edgePixels)),
  };
  scroller.scrollBy((x - inside.x) / 2, (y - inside.y) / 2);
  return inside;
}

/** Follows the pointer until it is let go. The browser's own drag and drop is left to files from outside. */
export function followDrag({ clientX, clientY }: PointerDown, { over, end, scroller }: Drag): void {
  const listening = new AbortController();
  const { signal } = listening;
  let point: Point | undefined;
  const report = (): void => point && over(scroller ? pulledInside(scroller, point) : point);
  const eachFrame = (): void => {
    if (signal.aborted) return;
    report();
    requestAnimationFrame(eachFrame);
  };
  const finish = (dropped: boolean): void => {
    listening.abort();
    if (dropped) report();
    end?.(dropped);
  };
  const move = (event: PointerEvent): void => {
    if (point || Math.hypot(event.clientX - clientX, event.clientY - clientY) > slackPixels)
      point = { x: event.clientX, y: event.clientY };
  };
  window.addEventListener('pointermove', move, { signal });
  window.addEventListener('pointerup', () => finish(point !== undefined), { signal });
  window.addEventListener('pointercancel', () => finish(false), { signal });
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && finish(false), { signal });
  eachFrame();
}

/** The number in a `data-` attribute of the element under a point. */
export function numberAt({ x, y }: Point, attribute: string): number | undefined {
  const found = document.elementsFromPoint(x, y).find((element) => element.hasAttribute(attribute));
  return found && Number(found.getAttribute(attribute));
}
