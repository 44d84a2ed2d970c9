import type { ReactElement } from 'react';
import { create } from 'zustand';
import { Button } from './Button';

export interface ManualPlace {
  /** Its path in the repository, such as `docs/errors.md`. */
  readonly page: string;
  /** A heading's anchor, or an error's code. */
  readonly anchor?: string;
}

export const useManual = create<{ place?: ManualPlace }>(() => ({}));

export const openManual = (page: string, anchor?: string): void =>
  useManual.setState({ place: { page, anchor } });

/** An error's code, which opens its entry in the manual. */
export function CodeLink({ code }: { code: string }): ReactElement {
  return (
    <Button
      look="link"
      data-code
      aria-label={`About the code ${code}`}
      onPress={() => openManual('docs/errors.md', code)}
    >
      {code}
    </Button>
  );
}
