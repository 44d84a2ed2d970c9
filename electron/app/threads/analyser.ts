import { EventEmitter } from 'node:events';
import type { AnalyserFunctions } from './job-thread/entry';
import startJobThread from './job-thread/entry?nodeWorker';
import { type JobService, type ForOneJob, forOneJob } from './per-job';
import { lazyThread } from './thread';

export const analyserEvents = new EventEmitter<{ died: [] }>();

/** The job thread parses and checks the open jobs, so that typing never waits for that. */
export const jobThread = lazyThread<JobService, object>(
  () => startJobThread({}),
  {},
  () => analyserEvents.emit('died'),
);

export type AnalyserOfJob = ForOneJob<AnalyserFunctions>;

export const analyserOf = (job: number): AnalyserOfJob => forOneJob(jobThread, job);
