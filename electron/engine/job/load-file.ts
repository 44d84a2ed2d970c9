import { Findings } from '../../../shared/hocon/findings';
import type { Bench } from '../../../shared/job/bench';
import type { Sink } from '../../../shared/job/job';
import { loadJob, presentable, type LoadedJob } from '../../../shared/job/read/load';
import { isBridgePath } from '../../../shared/kinesis/record';
import { failureOf } from '../../../shared/run/failure';
import type { Diagnostic } from '../../../shared/text/diagnostic';
import { surroundingsOf, type JobPlace } from './job-file';
import { loadBridge, type BridgePlace } from '../kinesis/bridge-job';
import { parseAddresses } from '../nats/address';

/** Only warnings, as the job may still be planned, or run against another target. */
function urlWarnings(sinks: readonly Sink[]): Diagnostic[] {
  const findings = new Findings();
  for (const { block, target } of sinks.filter(({ target }) => target.url !== '')) {
    try {
      parseAddresses(target.url);
    } catch (error) {
      const { code, message, next } = failureOf(error);
      findings.warning(block.entries.get('url')?.value ?? block, code, `${message} ${next}`);
    }
  }
  return findings.all;
}

/** Loads a SeaTunnel job or, from a YAML file, a Kinesis bridge config. Either becomes a job. */
export function loadFile(
  text: string,
  place: JobPlace & Omit<BridgePlace, 'path'>,
  overrides: Partial<Bench> = {},
): LoadedJob {
  const { path } = place;
  if (isBridgePath(path)) return loadBridge(text, { ...place, path }, overrides);
  const loaded = loadJob(text, surroundingsOf(place), overrides);
  const warnings = place.hasOtherTarget ? [] : urlWarnings(loaded.job?.sinks ?? []);
  if (warnings.length === 0) return loaded;
  return { ...loaded, diagnostics: presentable([...loaded.diagnostics, ...warnings], loaded.secrets) };
}
