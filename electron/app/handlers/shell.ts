import { z } from 'zod';
import { attachRenderer, setState } from '../ipc/broadcast';
import { answerQuestion } from '../ipc/questions';
import { onTypingCommitted } from '../ipc/typing';
import { nothing, type Handlers } from './serve';
import { changeSettings, layoutSchema } from '../storage/settings';
import { theWindow, zoom } from '../window/window';

export const shellHandlers = {
  ready: [nothing, () => attachRenderer(theWindow().webContents)],
  typingCommitted: [nothing, onTypingCommitted],
  answer: [z.string().optional(), (_job, answer) => answerQuestion(answer)],
  zoom: [z.literal([-1, 0, 1]), (_job, step) => zoom(step)],
  rememberLayout: [
    layoutSchema,
    (_job, layout) => {
      changeSettings({ layout });
      setState('layout', layout);
    },
  ],
} satisfies Partial<Handlers>;
