import { sameVersion } from '../../shared/view/document';
import { longText, type EarlyProblems } from '../../shared/view/job';
import { perJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { shownVersion, useJobText } from '../job/model';
import { monaco } from '../job/monaco';

function drawMarkers(job: EarlyProblems | undefined): void {
  const model = useJobText.getState().text?.model;
  // Markers of an older text would sit in the wrong place. Those already drawn move with the typing.
  if (!job || !model || !sameVersion(job, shownVersion())) return;
  const markers = job.problems.map(({ severity, code, message, range }) => ({
    ...range,
    code,
    message,
    severity: {
      error: monaco.MarkerSeverity.Error,
      warning: monaco.MarkerSeverity.Warning,
      note: monaco.MarkerSeverity.Info,
    }[severity],
  }));
  monaco.editor.setModelMarkers(model, 'sinkbench', markers);
}

/** One request is under way at a time, and it is made again if the text has changed meanwhile. */
const early = perJob(() => ({ isAsking: false }));

async function drawEarlyMarkers(): Promise<void> {
  const own = early();
  if (own.isAsking) return;
  own.isAsking = true;
  const found = await main.earlyProblems().finally(() => (own.isAsking = false));
  const { job } = useMainState.getState();
  if (!found || (job && sameVersion(job, shownVersion()))) return;
  if (sameVersion(found, shownVersion())) drawMarkers(found);
  else await drawEarlyMarkers();
}

export function followProblems(editor: monaco.editor.IStandaloneCodeEditor): void {
  useJobText.subscribe(() => drawMarkers(useMainState.getState().job));
  useMainState.subscribe(({ job }, before) => {
    if (job !== before.job) drawMarkers(job);
  });
  editor.onDidChangeModelContent(() => {
    // The change itself must reach the main process first.
    if ((editor.getModel()?.getValueLength() ?? 0) >= longText) queueMicrotask(() => void drawEarlyMarkers());
  });
}
