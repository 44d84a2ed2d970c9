import type { Bench } from '../../shared/job/bench';
import { loadJob, type LoadedJob } from '../../shared/job/load';
import { isBridgePath } from '../../shared/kinesis/record';
import { surroundingsOf, type JobPlace } from './job-file';
import { loadBridge, type BridgePlace } from './kinesis/bridge-job';

/** Loads a SeaTunnel job or, from a YAML file, a Kinesis bridge config. Either becomes a job. */
export function loadFile(
  text: string,
  place: JobPlace & Omit<BridgePlace, 'path'>,
  overrides: Partial<Bench> = {},
): LoadedJob {
  const { path } = place;
  return isBridgePath(path)
    ? loadBridge(text, { ...place, path }, overrides)
    : loadJob(text, surroundingsOf(place), overrides);
}
