import './mapping.css';
import { Cable, ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { messageParts } from '../../shared/pipeline/output';
import { explain } from '../../shared/pipeline/explain';
import type { Field } from '../../shared/schema/data-type';
import type { JobOutline, SinkRow, SinkView } from '../../shared/view/job';
import { rowsInPass } from '../../shared/view/row-numbers';
import { useMainState } from '../ipc/state';
import { startJob } from '../grid/starters';
import { selectSinkRow, useSelection } from '../job/selection';
import { usePreview } from '../message/use-preview';
import { showResults } from '../navigation/panes';
import { Button } from '../ui/Button';
import { figure } from '../../shared/text/figures';
import { Segmented } from '../ui/Segmented';
import { Select } from '../ui/Select';
import { Callout, Empty } from '../ui/status';
import { setOption } from './changes';
import { Outlets } from './Outlets';
import { PartCard } from './PartCard';
import { WireLayer } from './WireLayer';
import { wiresOf } from './wires';

const formats = [
  { id: 'json', label: 'JSON' },
  { id: 'native', label: 'Native' },
] as const;

const formatHints = {
  json: 'Sends each row whole. Native takes the parts from fields.',
  native: 'Drag a field onto a part of the message, or choose it there.',
};

function RowStepper({ sinkRow: { sink, row }, rows }: { sinkRow: SinkRow; rows: number }): ReactElement {
  const select = (number: number): void => selectSinkRow({ sink, row: number }, 'other');
  return (
    <div className="row-stepper">
      <Button
        look="quiet"
        icon={ChevronLeft}
        hint="Previous row"
        isDisabled={row <= 1}
        onPress={() => select(row - 1)}
      />
      <span aria-live="polite">
        Row {figure(row)} <span className="soft">of {figure(rows)}</span>
      </span>
      <Button
        look="quiet"
        icon={ChevronRight}
        hint="Next row"
        isDisabled={row >= rows}
        onPress={() => select(row + 1)}
      />
    </div>
  );
}

function Diagram({
  sink,
  outline,
  sinkRow,
  isLocked,
}: {
  sink: SinkView;
  outline: JobOutline;
  sinkRow?: SinkRow;
  isLocked: boolean;
}): ReactElement {
  const previewed = usePreview(sinkRow)?.explanation;
  const explanation = useMemo(() => previewed ?? explain(sink), [previewed, sink]);
  const wires = useMemo(() => wiresOf(sink, explanation), [sink, explanation]);
  const [dragged, setDragged] = useState<Field>();
  const [input, ...others] = sink.inputs;
  const isDirect = others.length === 0 && input?.stages.length === 0;
  const source = isDirect ? outline.sources.find(({ name }) => name === input.source) : undefined;
  const extensible = source?.kind === 'inline' || source?.kind === 'generated' ? source : undefined;
  return (
    <div className="scrolls mapping" tabIndex={isLocked ? 0 : undefined}>
      <div className="mapping-diagram" inert={isLocked}>
        <Outlets sink={sink} explanation={explanation} wires={wires} onDrag={setDragged} />
        <div className="parts">
          {messageParts.map((part) => (
            <PartCard
              key={part}
              {...{ part, sink, extensible, dragged }}
              explanation={explanation.parts[part]}
            />
          ))}
        </div>
        <WireLayer wires={wires} row={sinkRow?.row} />
      </div>
    </div>
  );
}

/** Shows how the selected row becomes a message, and changes the sink's mapping. */
export function MappingPanel(): ReactElement {
  const job = useMainState((state) => state.job);
  const { sink, sinkRow } = useSelection();
  const showProblems = <Button onPress={() => showResults('problems')}>Show Problems</Button>;
  if (job && !job.parses && !sink)
    return <Empty icon={Cable} title="The job text cannot be read" buttons={showProblems} />;
  if (!job?.outline) return <Empty icon={Cable} title="Reading the job…" />;
  const { outline, parses } = job;
  if (!sink) {
    const hasOtherSink = job.problems.some(({ code }) => code === 'unsupported-sink');
    const create = (
      <Button look="primary" onPress={() => void startJob('native')}>
        Start a Native Mapping
      </Button>
    );
    return (
      <Empty icon={Cable} title="No NatsJetStream sink" buttons={hasOtherSink ? showProblems : create}>
        A mapping says which field of a row becomes the subject, id, headers and data of its message.
      </Empty>
    );
  }

  return (
    <>
      <div className="bar">
        {outline.sinks.length > 1 && (
          <Select
            label="Sink"
            choices={outline.sinks.map(({ name }) => ({ id: name, label: name }))}
            value={sink.name}
            onChange={(name) => selectSinkRow({ sink: name, row: 1 }, 'other')}
          />
        )}
        <Segmented
          label="Format"
          choices={formats}
          value={sink.output.kind}
          onChange={(format) => void setOption(sink, 'format', format)}
          isDisabled={!parses}
        />
        <span className="mapping-hint soft clipped">
          {sink.output.kind === 'json' ? formatHints.json : formatHints.native}
        </span>
        {sinkRow && <RowStepper sinkRow={sinkRow} rows={rowsInPass(outline, sink) * outline.bench.repeat} />}
      </div>
      {!parses && (
        <Callout tone="caution" buttons={showProblems}>
          The text has an error, so this is its last good state and cannot be changed.
        </Callout>
      )}
      <Diagram sink={sink} outline={outline} sinkRow={sinkRow} isLocked={!parses} />
    </>
  );
}
