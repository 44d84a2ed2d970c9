import { GridFinder } from '../grid/GridFinder';
import './records.css';
import { FileJson, FolderOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { firstShard } from '../../shared/kinesis/record';
import { isError } from '../../shared/text/diagnostic';
import type { BridgeView } from '../../shared/view/job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { CellNote } from '../grid/CellNote';
import { Grid } from '../grid/Grid';
import { Overlays } from '../grid/Overlays';
import { useSheet } from '../grid/sheet';
import { TextError } from '../grid/SourceFrame';
import { Button } from '../ui/Button';
import { Select } from '../ui/Select';
import { Empty } from '../ui/status';
import { TextField } from '../ui/TextField';

const chooseRecords = (): void => void main.chooseRows();

/** Saved records do not say where they came from, and their ids and headers depend on it. */
function Origin({ bridge }: { readonly bridge: BridgeView }): ReactElement {
  const [shard, setShard] = useState(bridge.shard ?? '');
  const changeShard = (typed: string): void => {
    setShard(typed);
    void main.placeRecords({ shard: typed.trim() || undefined });
  };
  return (
    <div className="bar records-origin" role="group" aria-label="Saved records">
      <Button
        icon={FolderOpen}
        aria-label="Choose Records"
        hint="Choose other saved records"
        onPress={chooseRecords}
      >
        <span className="clipped">{bridge.recordsName}</span>
      </Button>
      <span className="soft">from</span>
      <Select
        label="Stream"
        choices={bridge.streams.map((stream) => ({ id: stream, label: stream }))}
        value={bridge.stream}
        onChange={(stream) => void main.placeRecords({ stream })}
      />
      <TextField aria-label="Shard" mono placeholder={firstShard} value={shard} onChange={changeShard} />
    </div>
  );
}

export function RecordsPanel(): ReactElement | undefined {
  const job = useMainState((state) => state.job);
  const sheet = useSheet((state) => state.sheet);
  if (!job) return undefined;
  const bridge = job.outline?.bridge;
  if (!bridge) return <TextError job={job} />;
  if (bridge.recordsName === undefined) {
    const button = (
      <Button look="primary" onPress={chooseRecords}>
        Choose Records
      </Button>
    );
    return (
      <Empty icon={FileJson} title="Try this config on saved records" buttons={button}>
        Choose a file with the JSON that <span className="mono">aws kinesis get-records</span> prints. Nothing
        is read from AWS, and no offset is touched.
      </Empty>
    );
  }
  const error = job.problems.find(isError);
  return (
    <>
      <Origin key={job.document} bridge={bridge} />
      {sheet?.total === 0 && (
        <Empty icon={FileJson} title="No records">
          {error?.message ?? `${bridge.recordsName} holds none.`}
        </Empty>
      )}
      {sheet && sheet.total > 0 && (
        <>
          <GridFinder sheet={sheet} /> <Grid sheet={sheet} />
          <CellNote sheet={sheet} />
          <Overlays sheet={sheet} />
          {!job.parses && <TextError job={job} />}
        </>
      )}
    </>
  );
}
