import { isDeepStrictEqual } from 'node:util';
import { abridge } from '../../../shared/view/abridged-text';
import { EditorText } from '../../../shared/view/editor-text';
import { longText, problemOf, type EarlyProblems, type JobView } from '../../../shared/view/job';
import { engineThread } from '../threads/engine';
import { type OpenJob, jobEvents } from './open-job';

/** The job as its text is now. Until this resolves, the job thread answers about the text that it analysed last. */
export function analysed(job: OpenJob): Promise<JobView> {
  const { analysis } = job;
  clearTimeout(analysis.timer);
  const { text } = job.document;
  analysis.latest ??= job.analyser.analyse(job.input()).then((result) => {
    const { view } = result;
    analysis.result = result;
    if (result.read) analysis.read = { ...result.read, text };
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
  const delayMs = document.version === 0 ? 0 : document.text.length < longText ? 30 : 250;
  analysis.latest = undefined;
  clearTimeout(analysis.timer);
  if (job.isShown) analysis.timer = setTimeout(() => void analysed(job).catch(job.notifyFailure), delayMs);
}

/** The engine's thread reads the abridged text, since the job's may be busy with an earlier whole one. */
export async function earlyProblems(job: OpenJob): Promise<EarlyProblems | undefined> {
  const input = job.input();
  const abridged = job.analysis.read && abridge(job.analysis.read, input.text);
  if (!abridged || abridged.text.length >= longText) return undefined;
  const found = abridged.restore(await engineThread().diagnosticsOf({ ...input, text: abridged.text }));
  const lines = new EditorText(input.text);
  return {
    document: input.document,
    version: input.version,
    problems: found.map((each) => problemOf(each, lines)),
  };
}
