import { sameVersion } from '../../shared/view/document';
import { useMainState } from '../ipc/state';
import { shownVersion, useJobText } from '../job/model';
import { monaco } from '../job/monaco';

function drawMarkers(): void {
  const { job } = useMainState.getState();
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

export function followProblems(): void {
  useJobText.subscribe(drawMarkers);
  useMainState.subscribe(({ job }, before) => {
    if (job !== before.job) drawMarkers();
  });
}
