import { useCallback, useEffectEvent, useLayoutEffect, useMemo, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRequest } from '../ipc/use-request';
import { useCommittedText, type CommittedTextProps } from '../ui/use-committed-text';
import {
  payloadEditor,
  payloadElement,
  schemaFault,
  showInEditor,
  syntaxFault,
  type PayloadFault,
} from './payload-editor';

interface Props extends Omit<CommittedTextProps, 'faultOf'> {
  readonly form: 'json' | 'text' | 'hex';
}

function adoptEditor(frame: HTMLElement | null): void {
  frame?.append(payloadElement);
}

/** JSON with a fault can still be written and sent, since that may be the very test. */
function useFault(json: string | undefined): PayloadFault | undefined {
  const revision = useMainState(({ job }) => job?.outline?.bench.payload && job.revision);
  const ofSyntax = useMemo(() => (json === undefined ? undefined : syntaxFault(json)), [json]);
  const checked = useRequest(
    useCallback(async () => {
      const misfit = json !== undefined && revision && (await main.payloadMisfit(json));
      return misfit ? { json, fault: schemaFault(json, misfit) } : undefined;
    }, [json, revision]),
  );
  return ofSyntax ?? (checked?.json === json ? checked?.fault : undefined);
}

export function PayloadEditor({ form, ...text }: Props): ReactElement {
  const field = useCommittedText(text);
  const isJson = form === 'json' || (form === 'text' && field.isTyping && /^\s*[[{]/.test(field.text));
  const fault = useFault(isJson ? field.text : undefined);
  const onTyped = useEffectEvent((typed: string) => field.type(typed));
  useLayoutEffect(() => {
    const editor = payloadEditor();
    const listener = editor.onDidChangeModelContent(({ isFlush }) => {
      // Drawn at once, or the next key could be overwritten with the text before it.
      if (!isFlush) flushSync(() => onTyped(editor.getValue({ lineEnding: '\n', preserveBOM: true })));
    });
    return () => listener.dispose();
  }, []);
  useLayoutEffect(() => showInEditor(field.text, isJson, fault), [field.text, isJson, fault]);
  const error = field.error ?? fault?.message;
  return (
    <>
      <div
        className="payload-frame"
        data-committed={field.committed}
        data-invalid={error !== undefined || undefined}
        ref={adoptEditor}
        onBlur={() => void field.commit()}
        onKeyDown={({ key }) => key === 'Escape' && field.takeBack()}
      />
      {error && (
        <p className="part-error selectable" role="status">
          {error}
        </p>
      )}
    </>
  );
}
