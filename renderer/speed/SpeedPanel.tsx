import './speed.css';
import { Activity } from 'lucide-react';
import { useCallback, useMemo, type ReactElement } from 'react';
import type { AlignedData } from 'uplot';
import { duration, figure } from '../../shared/text/figures';
import type { SpeedSample } from '../../shared/view/run';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { paceOf } from '../run/pace';
import { Empty } from '../ui/status';
import { Chart, type Line } from './Chart';

const rateLines: readonly Line[] = [{ name: 'rows/s', colour: '--accent' }];
const latencyLines: readonly Line[] = [
  { name: 'p50', colour: '--accent' },
  { name: 'p95', colour: '--doubt', dash: [6, 3] },
  { name: 'p99', colour: '--caution', dash: [2, 3] },
];

const redrawEveryMs = 250;
/** Rates are taken over this many samples, since acks come in bursts. */
const smoothing = 5;

function seriesOf(samples: readonly SpeedSample[]): { rate: AlignedData; latency: AlignedData } {
  const seconds = samples.map(({ elapsedMs }) => elapsedMs / 1000);
  const rates = samples.map(({ rows, elapsedMs }, place) => {
    const before = samples[place - smoothing] ?? { rows: 0, elapsedMs: 0 };
    return (1000 * (rows - before.rows)) / (elapsedMs - before.elapsedMs);
  });
  const percentiles = (['p50', 'p95', 'p99'] as const).map((name) => samples.map((sample) => sample[name]));
  return { rate: [seconds, rates], latency: [seconds, ...percentiles] };
}

export function SpeedPanel(): ReactElement {
  const run = useMainState((state) => state.run);
  const progress = run?.progress;
  const tick =
    progress && `${run.showing} ${progress.state} ${Math.floor(progress.elapsedMs / redrawEveryMs)}`;
  const samples = useRequest(useCallback(() => (tick ? main.speedSamples() : undefined), [tick]));
  const series = useMemo(() => seriesOf(samples ?? []), [samples]);
  if (!progress?.latency) {
    return (
      <Empty icon={Activity} title="No timings yet">
        Throughput and latency show here while a job publishes.
      </Empty>
    );
  }
  const { rate, leftMs } = paceOf(progress);
  const tiles = [
    ['Rows a second', figure(rate)],
    ['p50', duration(progress.latency.p50)],
    ['p95', duration(progress.latency.p95)],
    ['p99', duration(progress.latency.p99)],
    leftMs === undefined ? ['Elapsed', duration(progress.elapsedMs)] : ['Time left', duration(leftMs)],
  ];
  return (
    <>
      <dl className="speed-tiles figures">
        {tiles.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {(samples?.length ?? 0) < 3 && progress.state === 'ended' ? (
        <Empty icon={Activity} title="Too short for a chart">
          Raise repeat under Run Options to time a longer run.
        </Empty>
      ) : (
        <div className="speed-charts">
          <Chart title="Rows a second" lines={rateLines} data={series.rate} />
          <Chart title="Latency so far, ms" lines={latencyLines} data={series.latency} />
        </div>
      )}
    </>
  );
}
