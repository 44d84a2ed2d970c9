import { useCallback, useLayoutEffect, useState } from 'react';

export const rowHeight = 26;

// Browsers cap an element's height, so beyond this one pixel of scrolling stands for several.
const tallestBody = 8_000_000;
const overscan = 6;
/** A view that follows a run is redrawn many times a second, so it draws fewer rows that are out of sight. */
const overscanWhilePinned = 2;

export interface VirtualRows {
  /** The `ref` of the scrolling element, which holds a sticky header one row high and then the body. */
  readonly attach: (element: HTMLElement | null) => void;
  readonly bodyHeight: number;
  /** The rows to draw. */
  readonly first: number;
  readonly count: number;
  /** How many whole rows fit, for Page Up and Page Down. */
  readonly pageSize: number;
  readonly topOf: (index: number) => number;
  readonly reveal: (index: number) => void;
}

/** Scrolls through any number of rows of one height, drawing only those in view. With `pinnedEnd`, the view ends after that many rows. */
export function useVirtualRows(total: number, pinnedEnd?: number): VirtualRows {
  const pinned = pinnedEnd !== undefined;
  const [element, attach] = useState<HTMLElement | null>(null);
  const [{ scrollTop, height }, setViewport] = useState({ scrollTop: 0, height: 0 });

  useLayoutEffect(() => {
    if (!element) return undefined;
    const measure = (): void =>
      setViewport({ scrollTop: element.scrollTop, height: Math.max(0, element.clientHeight - rowHeight) });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    if (!pinned) element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [element, pinned]);

  const bodyHeight = Math.min(total * rowHeight, tallestBody);
  const scale = bodyHeight < tallestBody ? 1 : (total * rowHeight - height) / (bodyHeight - height);
  const wantedTop = pinned ? (pinnedEnd * rowHeight - height) / scale : scrollTop;
  const top = Math.max(0, Math.min(wantedTop, bodyHeight - height));
  const first = Math.max(
    0,
    Math.floor((top * scale) / rowHeight) - (pinned ? overscanWhilePinned : overscan),
  );

  useLayoutEffect(() => {
    if (element && pinned) element.scrollTop = top;
  }, [element, pinned, top]);

  const reveal = useCallback(
    (index: number) => {
      if (!element || height === 0) return;
      const above = (index * rowHeight) / scale;
      const below = ((index + 1) * rowHeight - height) / scale;
      if (element.scrollTop > above) element.scrollTop = Math.floor(above);
      else if (element.scrollTop < below) element.scrollTop = Math.ceil(below);
      setViewport({ scrollTop: element.scrollTop, height });
    },
    [element, scale, height],
  );

  return {
    attach,
    bodyHeight,
    first,
    count: Math.max(0, Math.min(total - first, Math.ceil(height / rowHeight) + 2 * overscan)),
    pageSize: Math.max(1, Math.floor(height / rowHeight)),
    topOf: (index) => top + index * rowHeight - top * scale,
    reveal,
  };
}
