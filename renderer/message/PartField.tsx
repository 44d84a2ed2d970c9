import { useId, useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { useCommittedText, type CommittedTextProps } from '../ui/use-committed-text';

interface Props extends Omit<CommittedTextProps, 'faultOf'> {
  readonly label: string;
  readonly placeholder: string;
  /** Enter then starts a new line, and does not commit. */
  readonly hasLines?: boolean;
  /** Shown below the field while it has the focus. */
  readonly hint?: (text: string) => ReactNode;
  readonly complete?: (text: string) => readonly string[];
  readonly onFocus?: () => void;
}

/** A part of the message that is edited in place. It grows with its text, so nothing is ever cut. */
export function PartField({
  label,
  placeholder,
  hasLines,
  hint,
  complete,
  onFocus,
  ...text
}: Props): ReactElement {
  const field = useCommittedText(text);
  const listId = useId();
  const [hasFocus, setHasFocus] = useState(false);
  const [active, setActive] = useState<string>();
  const choices = (hasFocus && field.isTyping && !field.committed && complete?.(field.text)) || [];
  const place = choices.indexOf(active ?? '');
  const type = (typed: string): void => {
    setActive(undefined);
    field.type(hasLines ? typed : typed.replace(/[\r\n]/g, ''));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) return;
    if (step && choices.length > 0) setActive(choices.at((Math.max(place, -step) + step) % choices.length));
    else if ((event.key === 'Enter' || event.key === 'Tab') && place >= 0) type(active ?? '');
    else if (event.key === 'Enter' && !hasLines) void field.commit();
    else if (event.key === 'Escape' && field.isTyping) field.takeBack();
    else return;
    event.preventDefault();
  };
  return (
    <>
      <textarea
        className="input mono part-field"
        aria-label={label}
        aria-invalid={field.error !== undefined}
        aria-autocomplete={complete && 'list'}
        aria-controls={choices.length > 0 ? listId : undefined}
        aria-activedescendant={place >= 0 ? `${listId}-${place}` : undefined}
        data-committed={field.committed}
        placeholder={placeholder}
        spellCheck={false}
        value={field.text}
        onChange={({ target }) => type(target.value)}
        onKeyDown={onKeyDown}
        onFocus={() => {
          setHasFocus(true);
          onFocus?.();
        }}
        onBlur={() => {
          setHasFocus(false);
          void field.commit();
        }}
      />
      {field.error && (
        <p className="part-error selectable" role="alert">
          {field.error}
        </p>
      )}
      {hasFocus && (
        // It floats, so that nothing moves under the pointer when a click takes the focus away.
        <div className="part-help" onMouseDown={(event) => event.preventDefault()}>
          {field.isTyping && !field.error && hint?.(field.text)}
          {choices.length > 0 && (
            <ul id={listId} role="listbox" aria-label={`${label} completions`}>
              {choices.map((choice, at) => (
                <li
                  key={choice}
                  id={`${listId}-${at}`}
                  className="mono"
                  role="option"
                  aria-selected={at === place}
                  onClick={() => type(choice)}
                >
                  {choice}
                </li>
              ))}
            </ul>
          )}
        </div>
      )}
    </>
  );
}
