import { FileUp } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { FileTrigger } from 'react-aria-components';
import { parseBytes, printBytes, type BytesForm } from '../../../shared/grid/bytes-text';
import { bytesOf, writtenText } from '../../../shared/grid/cell-text';
import { toBase64 } from '../../../shared/schema/base64';
import { Button } from '../../ui/Button';
import { counted } from '../../../shared/text/figures';
import { notify } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import { TextField } from '../../ui/TextField';
import type { EditorProps } from './editor-props';

/** As base64 it must fit in the job's text, and leave room for the rest. */
const largestFileMiB = 16;
/** A text box with more than this in it would stall the window. */
const mostBytesShown = 256 * 1024;

const forms: readonly { id: BytesForm; label: string; fault?: string }[] = [
  { id: 'text', label: 'Text' },
  { id: 'hex', label: 'Hex', fault: 'Write two hex digits for each byte, such as 01 23 ff.' },
  {
    id: 'base64',
    label: 'Base64',
    fault: 'This is not base64 with padding. To send it as it is, choose Text.',
  },
];

interface Shown {
  readonly form: BytesForm;
  readonly text: string;
  /** Undefined while the text is not of its form. */
  readonly bytes?: Uint8Array;
  readonly isTooLong?: boolean;
}

function shownAs(bytes: Uint8Array, form: BytesForm): Shown {
  if (bytes.length > mostBytesShown) return { form, text: '', bytes, isTooLong: true };
  const text = printBytes(bytes, form);
  return text === undefined ? shownAs(bytes, 'hex') : { form, text, bytes };
}

export function BytesEditor({ label, value, onChange, autoFocus }: EditorProps): ReactElement {
  const [shown, setShown] = useState<Shown>(() => {
    const bytes = bytesOf(value);
    return bytes ? shownAs(bytes, 'text') : { form: 'base64', text: writtenText(value) };
  });
  const { form, text, bytes, isTooLong } = shown;
  const change = (next: Shown): void => {
    setShown(next);
    if (next.bytes) onChange(toBase64(next.bytes));
  };
  const read = (typed: string, as: BytesForm): void =>
    change({ form: as, text: typed, bytes: parseBytes(typed, as) });
  const load = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    if (file.size <= largestFileMiB * 2 ** 20)
      return change(shownAs(new Uint8Array(await file.arrayBuffer()), 'text'));
    notify({
      tone: 'error',
      message: `${file.name} is larger than the ${largestFileMiB} MiB that a cell holds.`,
      next: 'Choose a smaller file.',
    });
  };
  const chooseForm = (chosen: BytesForm): void => {
    if (!bytes) return read(text, chosen);
    const next = shownAs(bytes, chosen);
    if (next.form === chosen) setShown(next);
    else notify({ tone: 'info', message: 'These bytes are not readable text. Edit them as hex or base64.' });
  };
  return (
    <div className="value-bytes">
      <div>
        <Segmented label={`Form of ${label}`} choices={forms} value={form} onChange={chooseForm} />
        <FileTrigger onSelect={(files) => void load(files?.[0])}>
          <Button look="quiet" icon={FileUp}>
            From File…
          </Button>
        </FileTrigger>
        <span className="spacer" />
        {bytes && value !== null && <span className="soft">{counted(bytes.length, 'byte')}</span>}
      </div>
      <TextField
        mono
        lines={6}
        aria-label={label}
        autoFocus={autoFocus}
        placeholder={isTooLong ? 'Too long to show. Typing replaces it.' : value === null ? 'null' : 'empty'}
        value={text}
        validationBehavior="native"
        error={bytes ? undefined : forms.find((choice) => choice.id === form)?.fault}
        onChange={(typed) => read(typed, form)}
      />
    </div>
  );
}
