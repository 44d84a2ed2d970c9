import type { ReactElement } from 'react';

/** Of the `mono` class, in pixels. */
export const characterWidth = 7.25;

export const monoWidth = (text: string | null | undefined): number => (text?.length ?? 0) * characterWidth;

/** A subject, id or stream name in a table. The tooltip has all of one that is cut short. */
export const wireCell = (text: string | null | undefined): ReactElement =>
  text ? (
    <span className="mono" title={text}>
      {text}
    </span>
  ) : (
    <span className="soft">–</span>
  );
