import type { ReactElement } from 'react';
import { Grid } from './Grid';
import { useSheet } from './sheet';

export function RowsPanel(): ReactElement | undefined {
  const sheet = useSheet((state) => state.sheet);
  return sheet && <Grid sheet={sheet} />;
}
