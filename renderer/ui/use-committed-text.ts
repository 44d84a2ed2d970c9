import { useState } from 'react';
import { failureOf } from '../../shared/run/failure';
import { useUncommitted } from './typing';

interface Typing {
  readonly text: string;
  /** Enter and then leaving the field commit only once. */
  readonly committing?: Promise<boolean>;
  readonly refusal?: string;
}

export interface CommittedTextProps {
  readonly value: string;
  /** The text stays in the field until this resolves. If it rejects, the text stays with the reason. */
  readonly onCommit: (text: string) => void | Promise<void>;
  /** Why a text cannot be taken, where that is known while it is typed. */
  readonly faultOf?: (text: string) => string | undefined;
}

interface CommittedText {
  readonly text: string;
  readonly error: string | undefined;
  readonly isTyping: boolean;
  /** For the attribute `data-committed`, with which Undo goes to the job's text. */
  readonly committed: true | undefined;
  type(text: string): void;
  /** Commits the typing, or the given text in its place. */
  commit(text?: string): boolean | Promise<boolean>;
  takeBack(): void;
}

/** Text that is typed freely, and counts only once it is committed. */
export function useCommittedText({ value, onCommit, faultOf }: CommittedTextProps): CommittedText {
  const [typing, setTyping] = useState<Typing>();
  const fault = !typing || typing.text === value ? undefined : faultOf?.(typing.text);
  const write = async (text: string): Promise<boolean> => {
    const settle = (next?: Typing): void =>
      setTyping((now) => (now?.committing && now.text === text ? next : now));
    try {
      await (async () => (text === value ? undefined : onCommit(text)))();
      settle();
      return true;
    } catch (error) {
      settle({ text, refusal: failureOf(error).message });
      return false;
    }
  };
  const commit = (text = typing?.text): boolean | Promise<boolean> => {
    if (text === undefined || fault !== undefined) return text === undefined;
    if (typing?.committing && typing.text === text) return typing.committing;
    const committing = write(text);
    setTyping({ text, committing });
    return committing;
  };
  useUncommitted(typing !== undefined, () => commit());
  return {
    text: typing?.text ?? value,
    error: fault ?? typing?.refusal,
    isTyping: typing !== undefined,
    committed: !typing || typing.committing !== undefined || undefined,
    type: (text) => setTyping({ text }),
    commit,
    takeBack: () => setTyping(undefined),
  };
}
