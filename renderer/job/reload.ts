import { perJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { isTyping, useTyping } from '../ui/typing';
import { useJobText } from './model';

const ofJob = perJob(() => ({ isReading: false }));

/** Puts the file's text in place of the editor's, if that is still wanted once the file has been read. */
export async function reloadFromDisk(isWanted: () => boolean = () => true): Promise<void> {
  const own = ofJob();
  if (own.isReading) return;
  own.isReading = true;
  try {
    const exact = await main.diskText();
    if (isWanted()) useJobText.getState().text?.reload(exact);
  } finally {
    own.isReading = false;
  }
}

/** The file has changed, and taking it over would lose nothing. */
function isSafeToReload(): boolean {
  const { document } = useMainState.getState();
  return (
    document?.disk === 'changed' &&
    !document.unsaved &&
    !isTyping() &&
    useJobText.getState().text !== undefined
  );
}

export function reloadWhenSafe(): void {
  const check = (): void => void (isSafeToReload() && reloadFromDisk(isSafeToReload));
  useMainState.subscribe(({ document }, before) => document !== before.document && check());
  useTyping.subscribe(check);
  useJobText.subscribe(check);
}
