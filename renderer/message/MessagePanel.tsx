import { useState, type ReactElement } from 'react';
import { composingCommands } from '../../shared/grid/composed-parts';
import { figure } from '../../shared/text/figures';
import type { WrittenParts } from '../../shared/view/composer';
import type { MessagePreview, SinkRow } from '../../shared/view/job';
import { useShownJobId } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { editJob } from '../job/edit-job';
import { useSelection } from '../job/selection';
import { MaximiseButton } from '../navigation/MaximiseButton';
import { shortcutLabel } from '../navigation/shortcuts';
import { AckExplanation } from '../run/AckExplanation';
import { useRunning } from '../run/use-running';
import { Button } from '../ui/Button';
import { Callout, Empty } from '../ui/status';
import { Composer } from './Composer';
import { FixedMessage } from './FixedMessage';
import { Sends } from './Sends';
import { copyPubCommand } from './copy-command';
import './message.css';
import { Mail, SendHorizontal, Terminal } from 'lucide-react';
import { send } from './sending';
import { usePreview } from './use-preview';

/** The selected row's preview, and a way to change its message that resolves once the preview shows the change. */
function useComposing(
  sinkRow: SinkRow | undefined,
): [MessagePreview | undefined, (parts: Partial<WrittenParts>) => Promise<void>] {
  const fetched = usePreview(sinkRow);
  const [written, setWritten] = useState<{ after: typeof fetched; preview: typeof fetched }>();
  const preview = written && written.after === fetched ? written.preview : fetched;
  const change = async (parts: Partial<WrittenParts>): Promise<void> => {
    const composition = preview?.composition;
    const commands = composition ? composingCommands(composition, parts) : [];
    if (commands.length === 0 || !(await editJob(...commands)) || !sinkRow) return;
    setWritten({ after: fetched, preview: await main.previewMessage({ ...sinkRow, upToDate: true }) });
  };
  return [preview, change];
}

export function MessagePanel(): ReactElement {
  const { sinkRow } = useSelection();
  const [preview, change] = useComposing(sinkRow);
  const jobId = useShownJobId();
  const isRunning = useRunning();
  const { composition, message, failure } = preview ?? {};
  // The payload's editor shows a misfit at its field.
  const isShownInEditor = failure?.code === 'payload-misfit' && composition?.origins.data.kind === 'column';
  return (
    <section className="pane" aria-label="Message">
      <div className="bar tab-strip message-head">
        <h2 className="pane-title clipped">{sinkRow ? `Message, row ${figure(sinkRow.row)}` : 'Message'}</h2>
        <span className="spacer" />
        {message && (
          <Button
            look="quiet"
            folds
            icon={Terminal}
            hint="Copies a shell command that sends this very message"
            onPress={copyPubCommand}
          >
            Copy as nats pub
          </Button>
        )}
        {preview && (
          <Button
            look="primary"
            icon={SendHorizontal}
            hint={`Publish this row alone (${shortcutLabel('send')})`}
            isPending={isRunning}
            onPress={() => void send()}
          >
            Send
          </Button>
        )}
        <MaximiseButton pane="message" />
      </div>
      <Sends onRestore={composition && change} />
      {preview ? (
        <div className="scrolls message-scroller" tabIndex={0}>
          {failure && !isShownInEditor && (
            <Callout tone="bad" next={failure.next} code={failure.code}>
              {failure.message}
            </Callout>
          )}
          {message && <AckExplanation />}
          {preview.diverted && <Callout tone="caution">{preview.diverted.message}</Callout>}
          {preview.hidesSecret && <Callout tone="info">This message holds a secret, shown as stars.</Callout>}
          {composition ? (
            <Composer
              key={`${jobId} ${composition.sink} ${composition.source} ${composition.index}`}
              composition={composition}
              preview={preview}
              onChange={change}
            />
          ) : (
            message && <FixedMessage message={message} decoded={preview.decoded} />
          )}
        </div>
      ) : (
        <Empty icon={Mail} title="No message">
          Select a row that reaches a sink, or paste a nats pub command.
        </Empty>
      )}
    </section>
  );
}
