import { useMemo } from 'react';
import type { RowScan, ScannedSource } from '../../shared/view/grid';
import { createPerJob } from '../ipc/per-job';
import { useMainState } from '../ipc/state';
import { currentSelection } from '../job/selection';

export const useOnlyBad = createPerJob({ isOn: false });

function scanOfSource(scan: RowScan | undefined, source: string | undefined): ScannedSource | undefined {
  return scan?.sources.find((each) => each.source === source);
}

export function useScanOf(source: string): ScannedSource | undefined {
  return useMainState(({ scan }) => scanOfSource(scan, source));
}

/** The indexes of the shown source's bad rows while the grid shows only those, and otherwise undefined. */
export function badRowsShown(): readonly number[] | undefined {
  const { badRows } = scanOfSource(useMainState.getState().scan, currentSelection().source?.name) ?? {};
  return useOnlyBad.getState().isOn && badRows?.length ? badRows : undefined;
}

/** The rows to draw while only bad ones are shown. The active row is always among them, so no edit goes unseen. */
export function useFilteredRows(source: string, active: number): readonly number[] | undefined {
  const { isOn } = useOnlyBad();
  const badRows = useScanOf(source)?.badRows;
  return useMemo(
    () => (isOn && badRows?.length ? [...new Set([...badRows, active])].sort((a, b) => a - b) : undefined),
    [isOn, badRows, active],
  );
}
