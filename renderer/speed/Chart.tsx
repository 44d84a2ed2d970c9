import 'uplot/dist/uPlot.min.css';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import uPlot from 'uplot';

export interface Line {
  readonly name: string;
  /** A colour token, such as `--accent`. */
  readonly colour: string;
  readonly dash?: number[];
}

interface Props {
  readonly title: string;
  readonly lines: readonly Line[];
  /** Seconds, then one list of values for each line. */
  readonly data: uPlot.AlignedData;
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

// Read at each draw, so that the chart follows the theme.
const token = (name: string) => (): string =>
  getComputedStyle(document.documentElement).getPropertyValue(name);

function optionsFor(lines: readonly Line[]): uPlot.Options {
  const axis = {
    stroke: token('--text-soft'),
    font: `11px ${token('--font-ui')()}`,
    grid: { stroke: token('--line'), width: 1 },
    ticks: { show: false },
  };
  return {
    width: 0,
    height: 0,
    padding: [8, 14, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false }, y: { range: (_chart, _least, most) => [0, most * 1.1 || 1] } },
    axes: [
      { ...axis, size: 22, values: (_chart, ticks) => ticks.map((seconds) => `${seconds} s`) },
      {
        ...axis,
        size: 42,
        space: 24,
        values: (_chart, ticks) => ticks.map((value) => compact.format(value)),
      },
    ],
    series: [{}, ...lines.map(({ colour, dash }) => ({ stroke: token(colour), dash, width: 1.5 }))],
  };
}

export function Chart({ title, lines, data }: Props): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [chart, setChart] = useState<uPlot>();

  useEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const made = new uPlot(optionsFor(lines), [[]], element);
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    const theme = matchMedia('(prefers-color-scheme: dark)');
    theme.onchange = () => made.redraw(false);
    setChart(made);
    return () => {
      theme.onchange = null;
      observer.disconnect();
      made.destroy();
    };
  }, [lines]);

  useEffect(() => chart?.setData(data), [chart, data]);

  return (
    <figure className="chart">
      <figcaption>
        <span className="caption">{title}</span>
        {lines.length > 1 &&
          lines.map(({ name, colour, dash }) => (
            <span key={name} className="chart-key">
              <svg width="18" height="4" aria-hidden>
                <path
                  d="M0 2h18"
                  stroke={`var(${colour})`}
                  strokeWidth="2"
                  strokeDasharray={dash?.join(' ')}
                />
              </svg>
              {name}
            </span>
          ))}
      </figcaption>
      <div ref={frame} className="chart-frame" role="img" aria-label={`${title} over time`} />
    </figure>
  );
}
