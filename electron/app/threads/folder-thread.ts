import { parentPort, workerData } from 'node:worker_threads';
import { findJobs } from '../../engine/job/job-folder';

// Walks one folder and ends. A large folder takes seconds, which no other thread can spare.
parentPort?.postMessage(findJobs(workerData as string));
