import type { ReactElement } from 'react';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

/** Shows the question that the main process is waiting on. */
export function QuestionDialog(): ReactElement | null {
  const question = useMainState((state) => state.question);
  if (!question) return null;
  const cancel = (): void => void main.answer(undefined);
  const buttons = (
    <>
      <Button onPress={cancel}>Cancel</Button>
      {question.answers.map((answer, index, all) => (
        <Button
          key={answer}
          look={index === all.length - 1 ? 'primary' : 'plain'}
          onPress={() => void main.answer(answer)}
        >
          {answer}
        </Button>
      ))}
    </>
  );
  return (
    <Dialog role="alertdialog" title={question.title} onClose={cancel} buttons={buttons}>
      <p className="soft">{question.detail}</p>
    </Dialog>
  );
}
