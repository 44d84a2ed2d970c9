import type { Column } from './columns';
import type { Transform } from './transform';

/** Follows a field of a sink back through the transforms: to the source's column that it is, or to what computes it. */
export function fieldOrigin(
  field: string,
  transforms: readonly Transform[],
  columns: readonly Column[],
): { readonly column: string } | { readonly computedBy: Transform | 'template' } {
  if (columns.some(({ name }) => name === field)) return { computedBy: 'template' };
  let column = field;
  for (const transform of transforms.toReversed()) {
    const before = transform.changed.includes(column) ? transform.copies?.get(column) : column;
    if (before === undefined) return { computedBy: transform };
    column = before;
  }
  return { column };
}
