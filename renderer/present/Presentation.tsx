// The selected row, its mapping, its message and its ack, in type that can be read from the back of a room.
import { headerLines } from '../../shared/grid/composed-parts';
import { idHeader } from '../../shared/message/headers';
import { readableText } from '../../shared/message/payload-text';
import { sentHeaders } from '../../shared/message/wire';
import { explain } from '../../shared/pipeline/explain';
import { messageParts, type MessagePart } from '../../shared/pipeline/output';
import type { Failure } from '../../shared/run/failure';
import { counted, figure } from '../../shared/text/figures';
import { shortened } from '../../shared/text/shortened';
import type { MessagePreview, SinkRow, SinkView } from '../../shared/view/job';
import { rowsInPass } from '../../shared/view/row-numbers';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { useSelection } from '../job/selection';
import { partTitles, statusOf } from '../mapping/part-status';
import { toggleMaximised } from '../navigation/maximise';
import { AckStatus } from '../run/AckStatus';
import { outcomeLooks } from '../run/OutcomeStatus';
import { step, useIsRunOutdated } from '../run/publishing';
import { Button } from '../ui/Button';
import { Empty } from '../ui/status';
import './present.css';
import { Mail, MoveRight, X } from 'lucide-react';
import { useCallback, type KeyboardEvent, type ReactElement } from 'react';

const longestPayload = 240;

function partTexts({ message, decoded }: MessagePreview): Partial<Record<MessagePart, string>> {
  if (!message) return {};
  const sent = sentHeaders(message);
  const payload = decoded?.json ?? readableText(message.data) ?? counted(message.data.length, 'byte');
  return {
    subject: message.subject,
    id: sent.find(([key]) => key === idHeader)?.[1],
    headers: headerLines(sent.filter(([key]) => key !== idHeader)),
    data: shortened(payload, longestPayload),
  };
}

/** The lines that the row before did not have are marked. `before` is undefined for the first row. */
function Marked({
  text,
  before,
}: {
  text: string | null | undefined;
  before: string | null | undefined;
}): ReactElement {
  const known = before === undefined ? undefined : (before ?? '').split('\n');
  return (
    <div className="present-value">
      {(text ?? '').split('\n').map((line, at) => {
        const shown = text ? line : <i>{text === null ? 'null' : 'none'}</i>;
        return <p key={at}>{known && !known.includes(line) ? <mark>{shown}</mark> : shown}</p>;
      })}
    </div>
  );
}

function Slide({
  sink,
  preview,
  before,
}: {
  sink: SinkView;
  preview: MessagePreview;
  before?: MessagePreview;
}): ReactElement {
  const { parts, values } = preview.explanation ?? explain(sink);
  const [texts, textsBefore] = [partTexts(preview), before && partTexts(before)];
  const fieldsOf = (part: MessagePart): string[] => {
    const { rule, field = '' } = parts[part];
    return rule === 'whole-row' ? [...values.keys()] : values.has(field) ? [field] : [];
  };
  const unused = [...values.keys()].filter(
    (name) => !messageParts.some((part) => fieldsOf(part).includes(name)),
  );
  return (
    <div className="present-slide" role="table" aria-label="From row to message">
      <div role="row">
        {['Row', 'Mapping', 'Message'].map((title) => (
          <h3 key={title} role="columnheader">
            {title}
          </h3>
        ))}
      </div>
      {messageParts.map((part) => {
        const { tone, text } = statusOf(part, parts[part], sink);
        return (
          <div key={part} role="row" aria-label={partTitles[part]}>
            <div role="cell">
              {fieldsOf(part).map((name) => (
                <div key={name} className="present-field">
                  <b>{name}</b>
                  <Marked text={values.get(name)} before={before?.explanation?.values.get(name)} />
                </div>
              ))}
            </div>
            <div role="cell" className="present-rule" data-tone={tone}>
              {preview.explanation && text}
              <MoveRight aria-hidden />
            </div>
            <div role="cell" className="present-field">
              <b>{partTitles[part]}</b>
              <Marked text={texts[part]} before={textsBefore && (textsBefore[part] ?? null)} />
            </div>
          </div>
        );
      })}
      {unused.length > 0 && (
        <div role="row">
          <p role="cell" className="present-unused">
            Not sent: {unused.join(', ')}
          </p>
        </div>
      )}
    </div>
  );
}

function StepOutcome({ sinkRow, failure }: { sinkRow: SinkRow; failure?: Failure }): ReactElement {
  const run = useMainState((state) => state.run);
  const isOutdated = useIsRunOutdated();
  const { stepAck } = run ?? {};
  const ack =
    stepAck?.sink === sinkRow.sink && stepAck.row === sinkRow.row && !isOutdated ? stepAck : undefined;
  const detail =
    ack?.outcome === 'duplicate'
      ? 'The stream knew this id, and did not store the row again.'
      : (ack?.error ?? failure)?.message;
  return (
    <div
      className="present-ack"
      role="status"
      aria-label="Ack"
      data-tone={ack ? outcomeLooks[ack.outcome].tone : 'quiet'}
    >
      {ack ? <AckStatus ack={ack} /> : <span>Press Space to send this row.</span>}
      {detail && <p>{detail}</p>}
    </div>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'Escape') toggleMaximised('presentation');
  // A presenter's remote control sends Page Down.
  const isStep =
    ['PageDown', 'ArrowRight'].includes(event.key) ||
    (event.key === ' ' && !(event.target instanceof HTMLButtonElement));
  if (!isStep) return;
  event.preventDefault();
  if (!event.repeat) void step();
}

const takeFocus = (element: HTMLElement | null): void => element?.focus();

export function Presentation(): ReactElement {
  const { sink, sinkRow } = useSelection();
  const outline = useMainState(({ job }) => job?.outline);
  const shown = useRequest(
    useCallback(async () => {
      if (!sinkRow) return undefined;
      const rowBefore =
        sinkRow.row > 1 ? main.previewMessage({ ...sinkRow, row: sinkRow.row - 1 }) : undefined;
      return { sinkRow, preview: await main.previewMessage(sinkRow), before: await rowBefore };
    }, [sinkRow]),
  );
  return (
    <section className="present" aria-label="Presentation" tabIndex={0} ref={takeFocus} onKeyDown={onKeyDown}>
      <div className="present-stage">
        <header>
          <h2>
            {shown &&
              outline &&
              sink &&
              `Row ${figure(shown.sinkRow.row)} of ${figure(rowsInPass(outline, sink))}`}
          </h2>
          {shown?.before && (
            <span className="soft">
              <mark>Marked</mark> values differ from the row before.
            </span>
          )}
          <span className="spacer" />
          <Button
            look="quiet"
            icon={X}
            hint="Leave the presentation (Esc)"
            onPress={() => toggleMaximised('presentation')}
          />
        </header>
        {sink && shown?.preview ? (
          <>
            <Slide sink={sink} preview={shown.preview} before={shown.before} />
            <StepOutcome sinkRow={shown.sinkRow} failure={shown.preview.failure} />
          </>
        ) : (
          !sinkRow && (
            <Empty icon={Mail} title="Nothing to present">
              Select a row that reaches a sink.
            </Empty>
          )
        )}
      </div>
    </section>
  );
}
