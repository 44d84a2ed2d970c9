import { Select } from '../ui/Select';
import './import.css';
import { useCallback, useState, type ReactElement, type ReactNode } from 'react';
import type { FileFinding, FixtureSettings } from '../../shared/job/fixture';
import { failureOf } from '../../shared/run/failure';
import { isError } from '../../shared/text/diagnostic';
import type { ImportPreview, ImportView } from '../../shared/view/import';
import { sandboxTarget } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { applyEditorEdits } from '../job/model';
import { currentSelection, selectSourceRow } from '../job/selection';
import { showJobPane } from '../navigation/panes';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { counted } from '../../shared/text/figures';
import { Segmented } from '../ui/Segmented';
import { Callout } from '../ui/status';
import { ImportSettings } from './ImportSettings';
import { PreviewTable } from './PreviewTable';

type Place = 'inline' | 'file';

interface Answer {
  readonly settings: FixtureSettings;
  readonly preview?: ImportPreview;
  readonly findings: readonly FileFinding[];
}

const places = [
  { id: 'inline', label: 'Write into the job' },
  { id: 'file', label: 'Read from the file' },
] as const;

async function previewOf(settings: FixtureSettings, source: string | undefined): Promise<Answer> {
  try {
    const preview = await main.previewImport({ source, settings });
    return { settings, preview, findings: preview.findings };
  } catch (error) {
    return { settings, findings: [{ ...failureOf(error), severity: 'error' }] };
  }
}

/** The engine's advice names keys and flags. Here each of them is a control. */
const inDialogWords = (next: string): string =>
  next.replace(
    /(\w+) to (.*?) \(in bench\.rows, or with [\w-]+\)/g,
    (_, key: string) => `${key.replaceAll('_', ' ')} above`,
  );

function effectOf({ whyNotInline, replaced, key }: ImportPreview, place: Place): string {
  if (place === 'file')
    return (
      whyNotInline ?? `The job names the file in bench.${key[0]}, in place of ${key[1] ?? 'its sources'}.`
    );
  return replaced > 0
    ? `They replace the job's ${counted(replaced, 'row')}.`
    : 'They can be edited in the grid.';
}

function Importing({ file }: { file: ImportView }): ReactElement {
  const [settings, setSettings] = useState(file.settings);
  const [source, setSource] = useState(file.source ?? currentSelection().source?.name);
  const [wanted, setWanted] = useState<Place>(file.isCurrent && !file.wantsInline ? 'file' : 'inline');
  const [refusal, setRefusal] = useState<Answer>();
  const [isConfirming, setConfirming] = useState(false);
  const answer = useRequest(useCallback(() => previewOf(settings, source), [settings, source]));
  const preview = answer?.preview;
  const findings = [...(refusal?.settings === settings ? refusal.findings : []), ...(answer?.findings ?? [])];
  const place = preview?.whyNotInline === undefined ? wanted : 'file';
  const isReady = answer?.settings === settings && !answer.findings.some(isError);

  const confirm = async (): Promise<void> => {
    setConfirming(true);
    try {
      const worked = await main.confirmImport({ source, settings, inline: place === 'inline' });
      if (!applyEditorEdits(worked, ...worked.rounds))
        throw new Error('The job changed meanwhile. Try again.');
    } catch (error) {
      setRefusal({ settings, findings: [{ ...failureOf(error), severity: 'error' }] });
      return setConfirming(false);
    }
    if (preview?.source !== undefined && preview.key[0] === 'sources')
      selectSourceRow({ source: preview.source, index: 0 }, 'other');
    showJobPane('rows');
    await main.endImport();
    // Nobody chose the new sink's URL.
    if (preview?.addsSink) await main.chooseTarget(sandboxTarget);
  };

  const buttons = (
    <>
      {preview && preview.layout.columns.length > 0 && (
        <div className="import-place">
          {preview.whyNotInline === undefined && (
            <Segmented label="Where the rows go" choices={places} value={place} onChange={setWanted} />
          )}
          {!answer.findings.some(isError) && <span className="soft">{effectOf(preview, place)}</span>}
        </div>
      )}
      <Button onPress={() => void main.endImport()}>Cancel</Button>
      <Button look="primary" isDisabled={!isReady || isConfirming} onPress={() => void confirm()}>
        {preview?.total ? `Import ${counted(preview.total, 'Row')}` : 'Import'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Import ${file.name}`}
      width={1000}
      onClose={() => void main.endImport()}
      buttons={buttons}
    >
      {!answer && (
        <p className="import-reading soft" role="status">
          Reading the file…
        </p>
      )}
      {preview && preview.sources.length > 1 && (
        <div className="import-source">
          <span>These rows are for the source</span>
          <Select
            label="Source"
            choices={preview.sources.map((name) => ({ id: name, label: name }))}
            value={preview.source}
            onChange={setSource}
          />
        </div>
      )}
      {preview && <ImportSettings preview={preview} settings={settings} onChange={setSettings} />}
      {findings.length > 0 && (
        <div className="import-findings" role="group" aria-label="Findings" tabIndex={0}>
          {findings.map(({ severity, message, next }) => (
            <Callout
              key={message}
              tone={severity === 'error' ? 'bad' : 'caution'}
              next={next && inDialogWords(next)}
            >
              {message}
            </Callout>
          ))}
        </div>
      )}
      {preview && preview.layout.columns.length > 0 && (
        <PreviewTable
          preview={preview}
          types={settings.types ?? []}
          onTypes={(types) => setSettings({ ...settings, types })}
        />
      )}
    </Dialog>
  );
}

export function ImportDialog(): ReactNode {
  const file = useMainState((state) => state.importing);
  return file && <Importing key={file.id} file={file} />;
}
