import { isDeepStrictEqual } from 'node:util';
import type { JobView } from '../../../shared/view/job';
import { type OpenJob, jobEvents } from './open-job';

/** The job as its text is now. Until this resolves, the job thread answers about the text that it analysed last. */
export function analysed(job: OpenJob): Promise<JobView> {
  const { analysis } = job;
  clearTimeout(analysis.timer);
  analysis.latest ??= job.analyser.analyse(job.input()).then((result) => {
    const { view } = result;
    analysis.result = result;
    // The loader has masked the problems, and their fixes are edits to the text.
    job.setState('job', { ...view, outline: job.masked(view.outline) });
    jobEvents.emit('analysed', job, view);
    void scanRows(job).catch(job.notifyFailure);
    return view;
  });
  return analysis.latest;
}

/** Checks all of a job's rows in the background. It rests while the job is hidden, and while it publishes. */
export async function scanRows(job: OpenJob): Promise<void> {
  const { analysis } = job;
  if (analysis.isScanning || !analysis.result) return;
  analysis.isScanning = true;
  try {
    while (job.isShown && !job.work.isRunning) {
      const scanned: unknown = analysis.result;
      const progress = await job.analyser.scanOn();
      if (scanned !== analysis.result) continue;
      if (progress?.outline)
        job.setState('job', { ...analysis.result.view, outline: job.masked(progress.outline) });
      const scan = progress && { isDone: progress.isDone, sources: progress.sources };
      if (!isDeepStrictEqual(scan, job.states.scan)) job.setState('scan', job.masked(scan));
      if (scan?.isDone ?? true) return;
    }
  } finally {
    analysis.isScanning = false;
  }
}

/** A long text waits for a pause in the typing, since analysing it would take the processor from the editor. */
export function analyseSoon(job: OpenJob): void {
  const { analysis, document } = job;
  const delayMs = document.version === 0 ? 0 : document.text.length < 200_000 ? 30 : 250;
  analysis.latest = undefined;
  clearTimeout(analysis.timer);
  if (job.isShown) analysis.timer = setTimeout(() => void analysed(job).catch(job.notifyFailure), delayMs);
}
